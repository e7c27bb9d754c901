#!/usr/bin/env bash
# The C library's headers are understood in their most demanding modes: a region can use their types and macros.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

for header in assert complex ctype errno fenv inttypes locale pthread setjmp signal stdatomic stdio stdlib string \
    tgmath time wchar dirent netinet/ip sys/epoll sys/socket sys/stat; do
    echo "#include <$header.h>"
done >headers.c
cat >>headers.c <<'END'
#include "parts/agree.h"
#ifdef __x86_64__
#include <immintrin.h>
#endif
#define SIZES(X) X(sizeof(FILE)) X(sizeof(fenv_t)) X(sizeof(pthread_mutex_t)) X(sizeof(jmp_buf)) X(sizeof(siginfo_t)) \
    X(sizeof(ucontext_t)) X(sizeof(atomic_flag)) X(sizeof(struct dirent)) X(sizeof(struct iphdr)) X(sizeof(fd_set)) \
    X(sizeof(struct epoll_event)) X(sizeof(struct sockaddr_storage)) X(sizeof(struct stat)) X(sizeof(register_t)) \
    X(SOCK_NONBLOCK) X(INT64_MIN) X(M_PI)
int main(void) {
    CHECK_AGREEMENT(SIZES);
}
END
for compiler in gcc clang; do
    command -v $compiler >/dev/null || continue
    ACCC_CC=$compiler accc -target=host -O2 -D_GNU_SOURCE -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 \
        -I"$ACCC_SOURCE_DIR/tests/support" -I"$ACCC_SOURCE_DIR/tests/frontend" headers.c -o program
    ./program
done
