# Gives himeno.f90 the directives of ../fortran/himeno.f90, which the tuned program is compared with.
/^ *residual = 0$/a\
!$acc parallel loop collapse(3) reduction(+:residual) present(a, b, c, p, next, source, inside)
/subroutine sweep/,/end subroutine/{
    /^        end do$/{
        n
        /do k/i\
!$acc parallel loop collapse(3) present(p, next)
    }
}
/do done = /i\
!$acc data copyin(a, b, c, source, inside) copy(p) create(next)
/print.*residual/i\
!$acc end data
