"""datasketch's MinHashLSH, with rowcall's shingles and bands, and every shortcut that its documentation offers."""

import gc
import json
import sys
import time
from pathlib import Path

from datasketch import MinHash, MinHashLSH
from rapidfuzz import process
from rapidfuzz.distance import OSA

BANDS, ROWS_PER_BAND, TOP = 16, 3, 5
HASHES = BANDS * ROWS_PER_BAND


def shingles(text: str) -> list[bytes]:
    padded = f"\0{text}\0"
    return ["".join(sorted(padded[at : at + 2])).encode() for at in range(len(padded) - 1)]


def main() -> None:
    gc.disable()
    given = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    values: list[str] = [value.lower() for value in given["values"]]

    started = time.perf_counter()
    index = MinHashLSH(num_perm=HASHES, params=(BANDS, ROWS_PER_BAND))
    with index.insertion_session() as session:
        for value, signature in zip(values, MinHash.generator(map(shingles, values), num_perm=HASHES), strict=True):
            session.insert(value, signature, check_duplication=False)
    build_seconds = time.perf_counter() - started

    blank = MinHash(num_perm=HASHES)
    unranked_ms: list[float] = []
    lookup_ms: list[float] = []
    found = 0
    for typed, meant in given["queries"]:
        started = time.perf_counter()
        signature = blank.copy()
        signature.update_batch(shingles(typed.lower()))
        candidates = index.query(signature)
        unranked_ms.append((time.perf_counter() - started) * 1000)
        best = process.extract(typed.lower(), candidates, scorer=OSA.distance, limit=TOP, score_cutoff=3)
        lookup_ms.append((time.perf_counter() - started) * 1000)
        found += any(value == meant.lower() for value, _, _ in best)
    run = {"build_seconds": build_seconds, "lookup_ms": lookup_ms, "unranked_ms": unranked_ms, "found": found}
    json.dump(run, sys.stdout)


main()
