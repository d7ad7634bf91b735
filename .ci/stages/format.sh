# Checks the layout of all C++ and lints the shell scripts.
list=(git ls-files -z --cached --others --exclude-standard --)

"${list[@]}" '*.cpp' '*.hpp' '*.cu' | xargs -0 clang-format-19 --dry-run --Werror
"${list[@]}" .ci/run '*.sh' '*.sbatch' '*.nhc' | xargs -0 shellcheck --shell bash --external-sources
"${list[@]}" '*.sh.in' | xargs -0 shellcheck --shell sh
