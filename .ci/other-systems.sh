# Building for Windows and macOS on Linux, and running under Wine. Source it after tools.sh.

WINDOWS=x86_64-pc-windows-msvc
MACOS=aarch64-apple-darwin
CROSS="$PWD/target/cross"
# In pure Rust the hash needs no C compiler for the other system.
CROSS_FLAGS=(--locked --features blake3/pure)

# Prints the flags that give rustc a target's standard library, from rustup or else conda-forge.
standard_library() {
  [ -d "$CROSS/$1" ] || ! rustup target add "$1" &>/dev/null || return 0
  [ -d "$CROSS/$1" ] || micromamba create -y -q -p "$CROSS/$1" -c conda-forge --no-deps \
    "rust-std-$1=$(rustc --version | cut -d' ' -f2)" >&2
  echo "--sysroot $CROSS/$1"
}

# The parser for Haskell is in C. For a target that is only checked, nothing need compile that.
skip_c() {
  mkdir -p "$CROSS"
  printf '%s\n' '#!/bin/sh' 'for word; do case $word in -out:*) : >"${word#-out:}" ;; *.a) : >"$word" ;; esac; done' >"$CROSS/skip"
  chmod +x "$CROSS/skip"
  export "CC_${1//-/_}=$CROSS/skip" "AR_${1//-/_}=$CROSS/skip"
}

# After this, cargo links for Windows and `wine` runs the result. MinGW stands in for Microsoft's SDK.
set_up_wine() {
  need_debian gcc-mingw-w64-x86-64-win32 wine wine64
  local mingw=/usr/x86_64-w64-mingw32/lib libs="$CROSS/libs" flags
  mkdir -p "$libs"
  for lib in "$mingw"/lib*.a; do
    lib=${lib##*/lib}
    ln -sf "$mingw/lib$lib" "$libs/${lib%.a}.lib"
  done
  # What Rust's standard library expects of Microsoft's runtime.
  x86_64-w64-mingw32-as -o "$libs/runtime.o" <<'ASSEMBLY'
.globl __chkstk, _fltused, "??_7type_info@@6B@"
.text
__chkstk: jmp ___chkstk_ms
.data
_fltused: .long 0
"??_7type_info@@6B@": .quad 0
ASSEMBLY
  printf '%s\n' 'LIBRARY vcruntime140.dll' EXPORTS __CxxFrameHandler3 _CxxThrowException >"$libs/exceptions.def"
  x86_64-w64-mingw32-dlltool -d "$libs/exceptions.def" -l "$libs/exceptions.a"
  # Wine 8 lacks the library from which Rust takes random numbers.
  x86_64-w64-mingw32-gcc -shared -xc - -o "$libs/bcryptprimitives.dll" -ladvapi32 <<'C'
char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
C
  # MinGW compiles the parser for Haskell too. Its archiver is asked in the words of Microsoft's.
  cat >"$libs/archive" <<'SHELL'
#!/bin/bash
for word; do case $word in -out:*) archive=${word#-out:} ;; *.o) objects+=("$word") ;; esac; done
exec x86_64-w64-mingw32-ar crs "$archive" "${objects[@]}"
SHELL
  chmod +x "$libs/archive"
  export CC_x86_64_pc_windows_msvc=x86_64-w64-mingw32-gcc AR_x86_64_pc_windows_msvc="$libs/archive"
  flags="$(standard_library $WINDOWS) -L$libs -Clinker-flavor=lld-link"
  flags+=" -Clinker=$(rustc --print target-libdir)/../bin/rust-lld"
  flags+=$(printf ' -Clink-arg=%s' -lldmingw /alternatename:__image_base__=__ImageBase "$mingw/crt2.o" \
    "$libs"/{runtime.o,exceptions.a} "$mingw"/libmingw{32,ex}.a \
    "$(x86_64-w64-mingw32-gcc -print-libgcc-file-name)" "$mingw/libmsvcrt.a")
  export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS=$flags
  export WINEPREFIX="$CROSS/wine" WINEPATH=$libs WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
}
