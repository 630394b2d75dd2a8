AC_INIT([vg3obj], [0.2.0])
AC_CONFIG_SRCDIR([lib/include/vgagames3.h])
AC_CONFIG_AUX_DIR([build-aux/generated])
AC_CONFIG_MACRO_DIRS([build-aux/generated])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])
dnl Automake's own rebuild rules would write over the committed `configure`; see Makefile.am.
AM_MAINTAINER_MODE([disable])

AC_PROG_CC
dnl Only a test of the headers uses C++.
AC_CHECK_TOOLS([CXX], [g++ c++ clang++], [c++])
AM_PROG_AR
LT_INIT
AC_CHECK_TOOL([OBJCOPY], [objcopy], [:])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

AC_ARG_ENABLE([host], AS_HELP_STRING([--disable-host], [build the core alone, without SDL]),
    [], [enable_host=yes])
AC_ARG_ENABLE([tmx], AS_HELP_STRING([--disable-tmx], [build without support for Tiled maps]),
    [], [enable_tmx=auto])

dnl VG3_NEED(PREFIX, MODULE, DEBIAN-PACKAGE)
AC_DEFUN([VG3_NEED], [PKG_CHECK_MODULES([$1], [$2], [],
    [AC_MSG_ERROR([$2 is missing; install the package $3, or use --disable-host for the core alone])])])

have_image=no
have_tmx=no
AS_IF([test "$enable_host" = yes], [
    AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing; install the package pkg-config])])
    VG3_NEED([SDL], [sdl2 >= 2.0.22], [libsdl2-dev])
    VG3_NEED([MIXER], [SDL2_mixer], [libsdl2-mixer-dev])
    VG3_NEED([VORBIS], [vorbisfile vorbis], [libvorbis-dev])
    VG3_NEED([TTF], [SDL2_ttf >= 2.0.18], [libsdl2-ttf-dev])
    VG3_NEED([JSON], [jansson >= 2.11], [libjansson-dev])
    VG3_NEED([ENET], [libenet >= 1.3.17], [libenet-dev])
    VG3_NEED([ZSTD], [libzstd], [libzstd-dev])
    HOST_REQUIRES="jansson sdl2 SDL2_mixer vorbisfile vorbis SDL2_ttf libenet libzstd"
    PKG_CHECK_MODULES([IMAGE], [SDL2_image], [have_image=yes], [:])
    AS_IF([test "$enable_tmx" != no && test $have_image = yes],
        [PKG_CHECK_MODULES([TMX], [expat zlib], [have_tmx=yes], [:])])
    AS_IF([test "$enable_tmx" = yes && test $have_tmx = no], [AC_MSG_ERROR(
        [Tiled maps need the packages libexpat1-dev, zlib1g-dev and libsdl2-image-dev])])
])
AS_IF([test $have_image = yes], [
    HOST_REQUIRES="$HOST_REQUIRES SDL2_image"
    AC_DEFINE([HAVE_SDL_IMAGE])])
AS_IF([test $have_tmx = yes], [
    HOST_REQUIRES="$HOST_REQUIRES expat zlib"
    AC_DEFINE([HAVE_TMX])])
AC_SUBST([HOST_REQUIRES])

dnl Programs built against a private prefix find the libraries without LD_LIBRARY_PATH.
AS_CASE([$prefix], [/usr|/usr/local|NONE], [], [AC_SUBST([PC_RPATH], ['-Wl,-rpath,${libdir}'])])

dnl Only `make check` and `make bench` need these, and they say so.
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AC_CHECK_HEADER([chipmunk/chipmunk.h], [have_chipmunk=yes], [have_chipmunk=no])

AM_CONDITIONAL([HOST], [test "$enable_host" = yes])
AM_CONDITIONAL([TMX], [test $have_tmx = yes])
AM_CONDITIONAL([HAVE_CHECK], [test $have_check = yes])
AM_CONDITIONAL([HAVE_CHIPMUNK], [test $have_chipmunk = yes])

AC_CONFIG_FILES([Makefile lib/vg3obj.pc lib/vg3obj-host.pc])
AC_OUTPUT
AC_MSG_NOTICE([host: $enable_host; PNG: $have_image; Tiled maps: $have_tmx; tests: $have_check])
