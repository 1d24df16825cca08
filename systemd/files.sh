# shellcheck shell=bash disable=SC2034
# Sourced by scripts/install and scripts/uninstall: what goes where.

name=helpers-companion
prefix=/opt/$name
data=/var/lib/$name
launcher=/usr/local/bin/$name
boot_target_note=$prefix/previous-boot-target

declare -A system_files=(
    [$name.service]=/etc/systemd/system/$name.service
    [$name-poweroff.path]=/etc/systemd/system/$name-poweroff.path
    [$name-poweroff.service]=/etc/systemd/system/$name-poweroff.service
    [$name-getty.conf]=/etc/systemd/system/getty@tty1.service.d/$name.conf
    [$name.sysusers]=/etc/sysusers.d/$name.conf
    [$name.tmpfiles]=/etc/tmpfiles.d/$name.conf
    [$name.rules]=/etc/udev/rules.d/70-$name.rules
)

fail() {
    echo "$1" >&2
    exit 1
}

# begin USAGE ARGUMENTS...: answers --help, and refuses any other argument or a user who is not root.
begin() {
    local usage=$1
    shift
    if [[ ${1-} == --help || ${1-} == -h ]]; then
        echo "$usage"
        exit 0
    elif (($#)); then
        echo "$usage" >&2
        exit 2
    fi
    ((EUID == 0)) || fail "This needs root. Run: sudo $0"
    umask 022
}

# False in a chroot, as when a card's image is prepared on another machine.
systemd_running() {
    [[ -d /run/systemd/system ]]
}

reload_system() {
    systemd_running || return 0
    systemctl daemon-reload
    udevadm control --reload
    udevadm trigger --settle --subsystem-match=input --subsystem-match=backlight --subsystem-match=tty
}
