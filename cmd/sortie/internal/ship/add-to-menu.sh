#!/bin/sh
# Adds the game in this folder to your desktop's menu. The game stays where it
# is: run this again after moving the folder. With --remove, takes it out again.
set -eu

case ${1:-} in
  '' | --remove) ;;
  *) echo "usage: $0 [--remove]" >&2; exit 2 ;;
esac

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
# In an entry a backslash is written twice.
folder=$(printf '%s' "$here" | sed 's/\\/\\\\/g')
mkdir -p "$menu"

for entry in "$here"/share/applications/*.desktop; do
  name=$(basename "$entry" .desktop)
  installed=$menu/$name.desktop
  if [ "${1:-}" = --remove ]; then
    rm -f "$installed"
    printf 'Removed %s\n' "$installed"
    continue
  fi
  program=$(sed -n 's/^Exec="\(.*\)"$/\1/p' "$entry")
  {
    grep -v -e '^Exec=' -e '^Icon=' "$entry"
    # The folder stays out of the command line, where its name would need quoting.
    printf 'Path=%s\nExec=env "./%s"\n' "$folder" "$program"
    # The menu hides the entry once the program is gone.
    printf 'TryExec=%s/%s\n' "$folder" "$program"
    printf 'Icon=%s/share/icons/hicolor/256x256/apps/%s.png\n' "$folder" "$name"
  } >"$installed.new"
  mv -f "$installed.new" "$installed"
  printf 'Added %s\n' "$installed"
done
