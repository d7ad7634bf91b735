# Installs CI's tools. Assay's own dependencies are left to provisioning, as on a user's machine.
packages=(
  ccache clang-19 clang-format-19 clang-tidy-19 cmake g++ git libclang-rt-19-dev libomp-19-dev
  llvm-19 make openmpi-bin libopenmpi-dev python3 python3-venv shellcheck
  iproute2 procps slurm-client slurmctld slurmd
)

missing=()
for package in "${packages[@]}"; do
  [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>&1) == installed ]] ||
    missing+=("$package")
done
((${#missing[@]})) || exit 0

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
((EUID == 0)) || apt=(sudo "${apt[@]}")
"${apt[@]}" update
"${apt[@]}" install -y --no-install-recommends "${missing[@]}"
