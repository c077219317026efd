// One name that Debian lacks would leave the case without an image, so nothing is guessed: every package here is in
// Debian 12 for amd64 and arm64, and in Debian 13 for riscv64.

/** What the image has anyway. */
const PRESENT = `bash binutils bzip2 c++_compiler c_compiler coreutils cpio diffutils findutils g++ gcc gcc-c++ glibc-devel
glibc-headers glibc-static grep gzip kernel-headers libstdc++-devel make patch perl perl-interpreter rpm rpm-build sed
tar util-linux which xz zstd`;

const SAME = `asciidoc autoconf autoconf-archive automake bc bison byacc cargo check chrpath clang cmake desktop-file-utils
dos2unix doxygen ed expect file flex gawk gettext git gperf graphviz groff help2man hostname intltool itstool libtool
llvm m4 meson nasm ninja-build openssl patchelf python3 python3-pip python3-pytest python3-setuptools
python3-sphinx python3-wheel rsync ruby scons swig texinfo unzip xmlto yasm zip`;

/** `NAME-devel` is `NAME-dev`. */
const DEV = `binutils libaio libarchive libbsd libcap libcap-ng libdrm libedit libevent libffi libgpg-error libidn2 libmnl
libpcap libpng libseccomp libsodium libssh libtiff libtirpc libudev libunistring libwebp libx11 libxext libxml2
libxrender libxt libyaml libzstd python3 ruby tcl tk`;

/** A Debian package, then what specs call it. */
const RENAMED = `
autopoint gettext-devel
gfortran gcc-gfortran gcc-fortran
libacl1-dev libacl-devel pkgconfig(libacl)
libasound2-dev alsa-lib-devel alsa-devel pkgconfig(alsa)
libattr1-dev libattr-devel
libboost-dev boost-devel
libbz2-dev bzip2-devel libbz2-devel pkgconfig(bzip2)
libcairo2-dev cairo-devel pkgconfig(cairo)
libcurl4-openssl-dev libcurl-devel curl-devel pkgconfig(libcurl)
libdbus-1-dev dbus-devel dbus-1-devel pkgconfig(dbus-1)
libelf-dev elfutils-libelf-devel libelf-devel pkgconfig(libelf)
libexpat1-dev expat-devel libexpat-devel pkgconfig(expat)
libffi-dev pkgconfig(libffi)
libfreetype-dev freetype-devel freetype2-devel pkgconfig(freetype2)
libgcrypt20-dev libgcrypt-devel
libglib2.0-dev glib2-devel pkgconfig(glib-2.0) pkgconfig(gio-2.0) pkgconfig(gobject-2.0)
libgmp-dev gmp-devel
libgnutls28-dev gnutls-devel libgnutls-devel pkgconfig(gnutls)
libgtest-dev gtest-devel
libgtk-3-dev gtk3-devel pkgconfig(gtk+-3.0)
libicu-dev libicu-devel
libjpeg-dev libjpeg-devel libjpeg-turbo-devel pkgconfig(libjpeg)
libjson-c-dev json-c-devel libjson-c-devel pkgconfig(json-c)
libkrb5-dev krb5-devel
liblz4-dev lz4-devel liblz4-devel pkgconfig(liblz4)
liblzma-dev xz-devel pkgconfig(liblzma)
libmpfr-dev mpfr-devel
libncurses-dev ncurses-devel pkgconfig(ncurses) pkgconfig(ncursesw)
libnuma-dev numactl-devel libnuma-devel
libpam0g-dev pam-devel
libpcre2-dev pcre2-devel pkgconfig(libpcre2-8)
libpng-dev pkgconfig(libpng)
libpopt-dev popt-devel
libreadline-dev readline-devel
libselinux1-dev libselinux-devel
libsqlite3-dev sqlite-devel sqlite3-devel pkgconfig(sqlite3)
libssl-dev openssl-devel libopenssl-devel pkgconfig(openssl) pkgconfig(libssl) pkgconfig(libcrypto)
libsystemd-dev systemd-devel pkgconfig(libsystemd)
libusb-1.0-0-dev libusb1-devel libusbx-devel libusb-1_0-devel pkgconfig(libusb-1.0)
libx11-dev pkgconfig(x11)
libxml2-dev pkgconfig(libxml-2.0)
libxslt1-dev libxslt-devel pkgconfig(libxslt)
libzstd-dev pkgconfig(libzstd)
ninja-build ninja
pkgconf pkgconf pkgconfig pkg-config pkgconf-pkg-config
uuid-dev libuuid-devel pkgconfig(uuid)
zlib1g-dev zlib-devel zlib-static pkgconfig(zlib)
`;

const wordsOf = (text: string): string[] => text.trim().split(/\s+/);

const DEBIAN_NAMES = new Map([
  ...wordsOf(SAME).map((name) => [name, name] as const),
  ...wordsOf(DEV).map((name) => [`${name}-devel`, `${name}-dev`] as const),
  ...RENAMED.split('\n').flatMap((row) => {
    const [debian = '', ...names] = wordsOf(row);
    return names.map((name) => [name, debian] as const);
  }),
]);

/** The Debian packages to add to rpm and the compilers for a spec's BuildRequires, and those that have none. */
export function debianNamesOf(required: string[]): { packages: string[]; unknown: string[] } {
  const present = new Set(wordsOf(PRESENT));
  const lacking = required.filter((name) => !present.has(name));
  return {
    packages: [...new Set(lacking.flatMap((name) => DEBIAN_NAMES.get(name.toLowerCase()) ?? []))],
    unknown: lacking.filter((name) => !DEBIAN_NAMES.has(name.toLowerCase())),
  };
}
