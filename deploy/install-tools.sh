#!/bin/sh
# Installs the programs that the tests run and this machine lacks. Name some to get only those:
#   deploy/install-tools.sh java mvn
set -eu

[ $# -gt 0 ] || set -- java mvn prometheus promtool alertmanager amtool kcat chromium chromedriver

is_installed() {
    case $1 in
        alertmanager) command -v prometheus-alertmanager || command -v alertmanager ;;
        chromium) command -v chromium || command -v chromium-browser ;;
        java) java -version 2>&1 | grep -E 'version "(1[7-9]|[2-9][0-9])' ;;
        *) command -v "$1" ;;
    esac >/dev/null
}

debian_package() {
    case $1 in
        java) echo default-jre-headless ;;
        mvn) echo maven ;;
        promtool) echo prometheus ;;
        alertmanager | amtool) echo prometheus-alertmanager ;;
        chromedriver) echo chromium-driver ;;
        *) echo "$1" ;;
    esac
}

missing=
packages=
for program in "$@"; do
    if ! is_installed "$program"; then
        missing="$missing $program"
        packages="$packages $(debian_package "$program")"
    fi
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "Missing:$missing. Install them with this system's package manager (Java must be 17 or newer)." >&2
    exit 2
fi

as_root=
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "Missing:$missing. As root, run: apt-get install$packages" >&2
        exit 2
    fi
    as_root=sudo
fi

# Debian starts Prometheus and Alertmanager on every interface as it installs them, unless this policy forbids it.
policy=/usr/sbin/policy-rc.d
if [ ! -e $policy ]; then
    trap '$as_root rm -f $policy' EXIT
    trap 'exit 130' INT TERM
    printf '#!/bin/sh\nexit 101\n' | $as_root tee $policy >/dev/null
    $as_root chmod +x $policy
fi

echo "Installing$packages" >&2
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages >&2

# They would otherwise start with the next boot.
for package in $packages; do
    case $package in
        prometheus*) [ ! -d /run/systemd/system ] || $as_root systemctl disable "$package" ;;
    esac
done
