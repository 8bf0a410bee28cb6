// The same arithmetic as minhash.rs and consistency.rs, in the same order. One thread has one text or one voter.
// After a change, run the kernels' tests with ROWCALL_WRITE_PTX=1 to renew kernels.ptx.

#define BANDS 16
#define HASHES 48

extern "C" __global__ void band_keys(const unsigned char* bytes, const unsigned* ends, unsigned count,
                                     const unsigned short* multipliers, unsigned* keys) {
    unsigned text = blockIdx.x * blockDim.x + threadIdx.x;
    if (text >= count) return;
    unsigned minima[HASHES];
    for (int index = 0; index < HASHES; index++) minima[index] = 0xffff;

    unsigned at = text == 0 ? 0 : ends[text - 1], end = ends[text], previous = 0;
    for (bool is_over = false; !is_over;) {
        is_over = at == end;
        unsigned next = is_over ? 0 : bytes[at++];
        if (next >= 0xc0) {
            int following = next >= 0xf0 ? 3 : next >= 0xe0 ? 2 : 1;
            next &= 0x3f >> following;
            while (following--) next = next << 6 | (bytes[at++] & 0x3f);
        }
        unsigned low = previous < next ? previous : next, high = previous < next ? next : previous;
        unsigned mixed = (low * 0x9e3779b1u + high + 1) * 0x85ebca6bu;
        unsigned pair = (mixed ^ mixed >> 15) * 0xc2b2ae35u >> 16;
        for (int index = 0; index < HASHES; index++) {
            unsigned hash = pair * multipliers[index] & 0xffff;
            minima[index] = hash < minima[index] ? hash : minima[index];
        }
        previous = next;
    }
    for (int band = 0; band < BANDS; band++) {
        unsigned mixed = (minima[band] << 16 | minima[BANDS + band]) * 0x9e3779b1u;
        keys[(unsigned long long)text * BANDS + band] = (mixed ^ mixed >> 16 ^ minima[2 * BANDS + band]) * 0x85ebca6bu;
    }
}

extern "C" __global__ void support(const unsigned long long* own, unsigned count,
                                   const unsigned long long* fingerprints, const float* weights, unsigned voters,
                                   float* totals) {
    unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= count) return;
    float total = 0;
    for (unsigned other = 0; other < voters; other++) total += fingerprints[other] == own[index] ? weights[other] : 0;
    totals[index] = total;
}
