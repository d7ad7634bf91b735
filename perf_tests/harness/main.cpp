// The linker takes this file only for a program that has no main() of its own.

#include "assay/bench/run.hpp"

int main(int argc, char** argv) { return assay::bench::run(argc, argv); }
