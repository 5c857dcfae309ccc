#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that the tests need and that are missing.
# With "platforms" it adds those of `make platforms`, and with "bench" those of `make bench`.
# It needs no root when all are there.
set -euo pipefail

# Each line is a package, and then a program or a file (or a pattern) that shows it is there.
needs='
gcc                gcc
libc6-dev          /usr/include/stdio.h
git                git
make               make
xvfb               Xvfb
xauth              xauth
openbox            openbox
xdotool            xdotool
wmctrl             wmctrl
x11-utils          xprop
x11-xkb-utils      setxkbmap
libgl1-mesa-dri    /usr/lib*/{,*/}dri/swrast_dri.so
libglx-mesa0       /usr/lib*/{,*/}libGLX_mesa.so.0
libgl-dev          /usr/include/GL/glx.h
libx11-dev         /usr/include/X11/Xlib.h
libxcursor-dev     /usr/include/X11/Xcursor/Xcursor.h
libxi-dev          /usr/include/X11/extensions/XInput2.h
libxinerama-dev    /usr/include/X11/extensions/Xinerama.h
libxrandr-dev      /usr/include/X11/extensions/Xrandr.h
libxxf86vm-dev     /usr/include/X11/extensions/xf86vmode.h
pulseaudio         pulseaudio
pulseaudio-utils   parec
imagemagick        import
ffmpeg             ffmpeg
sox                sox
mpg123             mpg123
astcenc            astcenc
tiled              tmxrasterizer
chromium           chromium
nodejs             node
nginx              /usr/sbin/nginx
iproute2           ip
util-linux         unshare
icnsutils          icns2png
libplist-utils     plistutil
fonts-dejavu-core  /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
fonts-noto-color-emoji /usr/share/fonts/truetype/noto/NotoColorEmoji.ttf
fonts-urw-base35   /usr/share/fonts/opentype/urw-base35/*.otf
'
if [ "${1:-}" = platforms ]; then
  needs+='
wine               wine
wine64             /usr/lib/wine/wine64
gcc-mingw-w64-x86-64-win32 x86_64-w64-mingw32-gcc
qemu-user-static   qemu-aarch64-static
firefox-esr        firefox-esr
icoutils           wrestool
desktop-file-utils desktop-file-validate
libglib2.0-bin     gio
bsdutils           script
unzip              unzip
mesa-utils         glxinfo
mesa-vulkan-drivers /usr/share/vulkan/icd.d/lvp_icd*.json
'
fi
if [ "${1:-}" = bench ]; then
  needs+='
love               love
'
fi

present() {
  case $1 in
    /*) local path; for path in $(eval echo "$1"); do [ -e "$path" ] && return 0; done; return 1 ;;
    *) [ -n "$(command -v "$1")" ] ;;
  esac
}

missing=()
while read -r package proof; do
  [ -z "$package" ] || present "$proof" || missing+=("$package")
done <<<"$needs"
[ ${#missing[@]} -gt 0 ] || exit 0

if ! present apt-get; then
  echo "The full tests run on Linux, and need what Debian calls: ${missing[*]}" >&2
  echo "Install those, or run 'go test ./...', which needs none of them." >&2
  exit 1
fi
echo "Installing with apt-get: ${missing[*]}"
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
