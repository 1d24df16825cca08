# shellcheck shell=bash
# Sourced by scripts/run and scripts/test: installs the system packages and Python environment that are missing.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

# SDL loads the graphics libraries from the system; aplay plays the sounds and espeak-ng speaks.
# shellcheck disable=SC2034
app_packages=(libgl1 libgl1-mesa-dri libglx-mesa0 libegl1 libgles2 libmtdev1
    libx11-6 libxext6 libxcursor1 libxi6 libxrandr2 libxss1 alsa-utils espeak-ng)

install_packages() {
    command -v apt-get >/dev/null || return 0 # not Debian: the libraries come with the desktop
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2 || echo "Could not refresh every package list; trying anyway." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# install_python app|dev: brings .venv up to date with scripts/requirements/NAME.txt.
install_python() {
    local pins=$root/scripts/requirements/$1.txt stamp=$venv/installed-$1 wanted options=()
    wanted=$({ echo "$root"; find "$pins" "$root/pyproject.toml" "$root/companion/locales" \
        -type f ! -name '*.mo' -exec cat {} +; } | cksum)
    [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return 0
    if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "helpers-companion needs Python 3.11 or newer as python3." >&2
        return 1
    fi
    if [[ ! -x $venv/bin/pip ]]; then
        python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
        # On a Pi, the GPIO back end is the system's python3-lgpio.
        if grep -qs 'Raspberry Pi' /proc/device-tree/model; then
            install_packages python3-lgpio
            options=(--system-site-packages)
        fi
        python3 -m venv "${options[@]}" "$venv"
    fi
    echo "Installing the Python environment in $venv" >&2
    "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile -r "$pins" -e "$root" >&2
    echo "$wanted" >"$stamp"
}
