# The peer, for build-aux/kit/build-libraries. It gets the same flags as vg3obj.
library_cflags=$cflags
library chipmunk LICENSE.txt . -DBUILD_DEMOS=OFF -DBUILD_SHARED=OFF
