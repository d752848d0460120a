# shellcheck shell=bash
# A fresh Debian root in which the real installer can run, under systemd-nspawn.
# The container has no network, so what the installer asks apt and pip for is fetched beforehand.
# shellcheck source=tools/trials/debian.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

root=$scratch/root

# Takes the suite, and further packages with commas between them.
make_root() {
    local python
    python=$(python_of "$1")
    echo "Making a Debian $1 root."
    borrow debootstrap systemd-container
    bootstrap "$1" --include="systemd,systemd-sysv,dbus,udev,$2"
    chroot "$root" sh -c 'apt-get update -qq && apt-get install -qq --download-only \
        --no-install-recommends python3-venv avahi-daemon espeak-ng alsa-utils libnss-mdns'
    echo treasureboard >"$root/etc/hostname"
    # The installer's `apt-get update` then fails at once.
    echo 'Acquire::Retries "0";' >"$root/etc/apt/apt.conf.d/no-retries"

    copy_checkout "$root/checkout"
    pip wheel --no-deps --wheel-dir "$scratch/wheel" "$root/checkout"
    pip download --only-binary :all: --python-version "$python" --dest "$root/wheels" \
        "$scratch"/wheel/*.whl hatchling
    rm "$root"/wheels/treasureboard-*
    printf '[global]\nno-index = true\nfind-links = /wheels\n' >"$root/etc/pip.conf"
}

# Takes where the output goes, and a command. The root runs it once it has booted, and powers off.
write_trial_unit() {
    cat >"$root/etc/systemd/system/trial.service" <<END
[Unit]
Requires=multi-user.target
After=multi-user.target
SuccessAction=poweroff
FailureAction=poweroff

[Service]
Type=oneshot
ExecStart=${*:2}
StandardOutput=append:$1
TimeoutStartSec=20min
END
}

# Boots the root and runs a command there, showing its output. Fails if the command does.
run_in_container() {
    write_trial_unit /trial.log "$@"
    echo "ExecStartPost=/bin/touch /passed" >>"$root/etc/systemd/system/trial.service"
    rm -f "$root/passed"
    : >"$root/trial.log"
    (boot_container) </dev/null &>"$scratch/console.log" &
    tail --pid $! --lines +1 --follow "$root/trial.log"
    wait $! || true
    [[ -e $root/passed ]] || trial_failed
}

boot_container() {
    local cgroup
    for cgroup in "${cgroups[@]}"; do
        echo "$BASHPID" >"$cgroup/cgroup.procs"
    done
    exec unshare --mount sh -c 'mount -t tmpfs tmpfs /run && exec "$@"' sh \
        "$scratch/tools/usr/bin/systemd-nspawn" --directory "$root" --machine treasureboard \
        --register=no --keep-unit --private-network --link-journal=no --console=pipe \
        --boot -- --unit=trial.service
}

trial_failed() {
    tail -n 20 "$scratch/console.log"
    echo "The trial failed." >&2
    exit 1
}

# The container's systemd takes over the cgroup that it starts in, so it gets one of its own.
cgroups=()
for hierarchy in /sys/fs/cgroup /sys/fs/cgroup/unified /sys/fs/cgroup/systemd; do
    [[ ! -e $hierarchy/cgroup.procs ]] || cgroups+=("$hierarchy/treasureboard-trial-$$")
done
mkdir "${cgroups[@]}"
trap 'find "${cgroups[@]}" -depth -type d -delete; rm -rf --one-file-system "$scratch"' EXIT
