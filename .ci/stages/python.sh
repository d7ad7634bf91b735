# Lints all Python, and checks the types of all but tests.
venv=build/ci/venv
[[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check --requirement .ci/requirements.txt

list=(git ls-files -z --cached --others --exclude-standard --)
"${list[@]}" '*.py' | xargs -0 "$venv/bin/ruff" check --config .ci/ruff.toml
"${list[@]}" '*.py' | xargs -0 "$venv/bin/ruff" format --check --config .ci/ruff.toml
"${list[@]}" '*.py' ':!unit_tests' ':!cmake/tests' |
  xargs -0 "$venv/bin/mypy" --cache-dir build/ci/mypy --check-untyped-defs --ignore-missing-imports
