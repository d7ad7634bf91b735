# Lints all Python, and checks the types of all but tests.
source .ci/python_tools.sh

list=(git ls-files -z --cached --others --exclude-standard --)
"${list[@]}" '*.py' | xargs -0 "$venv/bin/ruff" check --config .ci/ruff.toml
"${list[@]}" '*.py' | xargs -0 "$venv/bin/ruff" format --check --config .ci/ruff.toml
"${list[@]}" '*.py' ':!unit_tests' ':!cmake/tests' |
  xargs -0 "$venv/bin/mypy" --cache-dir build/ci/mypy --check-untyped-defs --ignore-missing-imports
