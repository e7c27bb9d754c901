! Nodes, templates and arrays of modules in other files, under other names.
! ranks: 1 2 3 4
! options: -std=f2018 -fcheck=bounds
! with: parts/grids.f90 parts/passed_on.f90
include '../../run/fortran/parts/checks.inc'

program modules
    use checks
    use machine
    use grids, only: n, line => t, u => field, fill
    use passed_on
    implicit none
    !$xmp template turns(n)
    !$xmp distribute turns(cyclic) onto everyone
    integer :: i, total, last, got(n)
    real :: mine(n + 2)
    !$xmp align mine(i) with line(i)

    call fill
    total = 0
    !$xmp loop on turns(i) reduction(+:total)
    do i = 1, size(extra)
        total = total + card(i) + extra(i)
    end do
    call check(total == 210 + 36 + 21, 'cyclic arrays, through a second module')
    !$xmp gmove
    u = cards
    !$xmp array on line
    u = u + 1
    !$xmp reflect (u)
    !$xmp array on line
    mine = 0
    !$xmp loop on line(i + 2)
    do i = 2, n
        mine(i + 2) = u(i - 1)
    end do
    !$xmp gmove
    got = mine(3:)
    call check(all(got == [0, (10 * i + 1, i=1, n - 1)]), 'an offset that is private')
    call check(xmp_template_ubound(xmp_desc_of(line), 1, last) == 0, 'a descriptor')
    call check(last == n + 2, 'its bound')
end program
