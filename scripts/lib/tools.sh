# shellcheck shell=bash
# Finds and installs what the build and the tests need.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/preheat-tools

say() {
    echo "preheat: $*" >&2
}

# debian_packages NAME...: installs those that are missing when root; otherwise asks, or prints the line and fails.
debian_packages() {
    local name missing=()
    if ! command -v dpkg-query >/dev/null; then
        say "this is not Debian: make sure that you have the equivalents of $*"
        return 0
    fi
    for name; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    local line="apt-get update && apt-get install -y --no-install-recommends --no-remove ${missing[*]}" answer=n
    if [[ ${missing[*]} == *:i386* ]]; then
        line="dpkg --add-architecture i386 && $line"
    fi
    if ((EUID == 0)); then
        say "installing ${missing[*]}"
        DEBIAN_FRONTEND=noninteractive sh -c "$line" </dev/null >&2
        return
    fi
    if [[ -t 0 && -t 2 ]]; then
        read -r -p "preheat: install ${missing[*]} with sudo? [y/N] " answer
    fi
    if [[ $answer == [yY]* ]]; then
        sudo sh -c "$line" >&2
    else
        say "packages are missing. Install them with:"
        echo "    sudo sh -c '$line'" >&2
        return 1
    fi
}

# conda_environment NAME PACKAGE...: installs conda-forge packages in $tools/NAME, once.
conda_environment() {
    local prefix=$tools/$1 manager
    shift
    [[ -e $prefix/.complete ]] && return 0
    manager=$(command -v micromamba mamba conda | head -n 1) || true
    if [[ -z $manager ]]; then
        say "installing $* needs micromamba, mamba or conda on PATH"
        return 1
    fi
    say "installing $* from conda-forge"
    rm -rf "$prefix"
    "$manager" create -q -y -p "$prefix" --override-channels -c conda-forge "$@" </dev/null >&2 && touch "$prefix/.complete"
}

find_jdk() {
    local candidate on_path
    on_path=$(readlink -f "$(command -v javac)" 2>/dev/null) || true
    for candidate in "${JAVA_HOME-}" "${on_path%/bin/javac}" /usr/lib/jvm/* "$HOME"/.sdkman/candidates/java/* "$tools/jdk/lib/jvm"; do
        if [[ -x $candidate/bin/javac ]] && grep -qs '^JAVA_VERSION="25[."]' "$candidate/release"; then
            export JAVA_HOME=$candidate
            return 0
        fi
    done
    return 1
}

# Sets JAVA_HOME to a JDK 25, from Debian or conda-forge if the machine has none.
use_jdk() {
    find_jdk && return 0
    if ((EUID == 0)) && command -v apt-get >/dev/null; then
        apt-get update -q >&2
    fi
    if apt-cache show openjdk-25-jdk >/dev/null 2>&1; then
        debian_packages openjdk-25-jdk
    else
        conda_environment jdk openjdk=25 || true
    fi
    find_jdk || {
        say "no JDK 25 was found. Install one, and set JAVA_HOME if it is not under /usr/lib/jvm"
        return 1
    }
}

# train PRODUCT: makes the cache of loaded and linked classes that lets Java start in a fraction of the time.
train() {
    local home
    home=$(mktemp -d)
    if ! PREHEAT_JAVA_OPTIONS="-XX:AOTCacheOutput=$home/preheat.aot" "$1/bin/preheat" --train "$home" </dev/null >"$home/log" 2>&1 ||
        ! mv "$home/preheat.aot" "$1/lib/"; then
        say "there is no start-up cache: $(tail -n 1 "$home/log")"
    fi
    rm -rf "$home"
}

# What lets gcc build for i386. The package without a version would remove every cross compiler.
multilib_package() {
    echo "gcc-$(gcc -dumpversion)-multilib"
}

# Sets JAVA_HOME and installs what else a build needs.
use_build_tools() {
    command -v mvn >/dev/null || debian_packages maven
    command -v unzip >/dev/null || debian_packages unzip
    command -v make >/dev/null || debian_packages make
    if ! command -v cc >/dev/null || [[ ! -e /usr/include/vulkan/vk_layer.h ]]; then
        debian_packages gcc libc6-dev libvulkan-dev
    fi
    # The 32-bit layer is left out where this is missing, so it is not worth a question.
    if ((EUID == 0)); then
        debian_packages "$(multilib_package)" || true
    fi
    use_jdk
}
