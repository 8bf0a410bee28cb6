// Runs kernels.cu on the CPU, one thread after another. It takes each buffer as a file, and prints the output's words.
#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#define __global__
struct { unsigned x; } blockIdx, blockDim{1}, threadIdx{0};
#include "../src/cuda/kernels.cu"

int main(int count, char** paths) {
    std::vector<std::string> files;
    for (int index = 1; index < count; index++) {
        std::ifstream file(paths[index], std::ios::binary);
        files.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
    }
    unsigned texts = files[1].size() / 4, voters = files[4].size() / 4;
    auto fingerprints = (const unsigned long long*)files[3].data();
    std::vector<unsigned> keys(texts * BANDS), totals(voters);
    for (blockIdx.x = 0; blockIdx.x < texts + voters; blockIdx.x++) {
        band_keys((const unsigned char*)files[0].data(), (const unsigned*)files[1].data(), texts,
                  (const unsigned short*)files[2].data(), keys.data());
        support(fingerprints, voters, fingerprints, (const float*)files[4].data(), voters, (float*)totals.data());
    }
    for (auto& words : {keys, totals})
        for (unsigned word : words) std::printf("%u\n", word);
}
