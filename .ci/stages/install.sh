# Uses Assay as others get it: from the CPack archive, and through FetchContent.
work=$(mktemp -d --tmpdir 'assay install.XXXXXX')
trap 'rm -rf "$work"' EXIT

cmake --preset default
cmake --build --preset default
cpack --config build/default/CPackConfig.cmake -B "$work/archive"
mkdir "$work/prefix"
tar -xf "$work"/archive/assay-*.tar.gz -C "$work/prefix" --strip-components 1

# A repository of the files as they are now, committed or not.
git init --quiet --initial-branch main "$work/repository"
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$work/repository"
git -C "$work/repository" add --all
git -C "$work/repository" -c user.name=CI -c user.email=ci@localhost commit --quiet -m Snapshot

use=(bash -euo pipefail "$work/repository/.ci/use_installed.sh" "$work")
if unshare --mount true 2>/dev/null; then
  # shellcheck disable=SC2016 # The inner shell expands these.
  unshare --mount sh -c 'mount -t tmpfs empty "$PWD" && exec "$@"' - "${use[@]}"
else
  echo "No mount namespace can hide the checkout here, so only the build tree is taken away."
  mv build/default build/default.hidden
  trap 'mv build/default.hidden build/default; rm -rf "$work"' EXIT
  "${use[@]}"
fi
