# Tries the job, the prolog and the ReFrame check on a real Slurm, with sick nodes.
cmake --preset default >/dev/null
cmake --build --preset default >/dev/null
source .ci/python_tools.sh

# The daemons get a network that has only loopback, and can't outlive the test.
alone=(unshare --net --uts --pid --fork --mount-proc --kill-child)
((EUID == 0)) || alone=(sudo "${alone[@]}")
"${alone[@]}" timeout 600 bash .ci/slurm/test.sh "$PWD/build/default/bin" "$venv/bin/reframe"
