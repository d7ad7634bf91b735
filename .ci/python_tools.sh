# Installs the Python tools of the stages in $venv.
venv=$PWD/build/ci/venv
[[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check --requirement .ci/requirements.txt
