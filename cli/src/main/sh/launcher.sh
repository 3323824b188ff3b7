# shellcheck shell=bash disable=SC2154
# Starts Java for a command. It is sourced, with $install set to the product's folder.

java=(
    "$install/runtime/bin/java" -cp "$install/lib/*"
    --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow
    -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -XX:+DisplayVMOutputToStderr
    "-Dpreheat.install=$install"
    "-Dorg.sqlite.lib.path=$install/lib/native"
    "-DZstdNativePath=$install/lib/native/libzstd-jni.so"
    "-Dorg.lwjgl.librarypath=$install/lib/native" -Dorg.lwjgl.util.NoHashChecks=true
    -Dorg.slf4j.simpleLogger.defaultLogLevel=warn '-Dpicocli.converters.excludes=java.sql.*'
)
if [[ -e $install/lib/preheat.aot ]]; then
    # Replaying the training run's profile would spend a short command's time on the compiler.
    java+=("-XX:AOTCache=$install/lib/preheat.aot" -XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining)
fi
read -r -a chosen_options <<<"${PREHEAT_JAVA_OPTIONS-}"

# Java reads file names by the locale, so it gets one in which all of them can be written.
exec_java() {
    LC_ALL=C.UTF-8 exec "${java[@]}" "${chosen_options[@]}" dev.preheat.cli.Main "$@"
}

if [[ ${1-} == run ]]; then
    . "${BASH_SOURCE[0]%/*}/run.sh"
fi
exec_java "$@"
