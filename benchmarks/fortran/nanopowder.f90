! Coagulation of a two-component nanopowder, with the loops and directives of the code that Sugawara et al. studied:
! few outer points, each with a large conditional sum that has no directive.
!
! Particles are counted at nodes of volume and of the fraction of one component. Two that collide become one, which is
! shared linearly among the four nodes around its volume and fraction. Volume node 0 is the vapour, which is kept up.
!     nanopowder [FRACTIONS [NODES [STEPS [host|device]]]]      The full size is 55 41. The word says who refills beta.
include 'harness.inc'

module powder
    use harness
    implicit none
    real(real64), parameter :: volume_ratio = 1.6_real64, time_step = 1e-3_real64
    integer :: nfrac, nnode
    real(real64), allocatable :: volume(:), fraction(:), density(:, :), rate(:, :)
    ! beta(i, j, l, m) is how often particles of volume i and fraction l meet those of volume j and fraction m.
    real(real64), allocatable :: beta(:, :, :, :)
contains
    subroutine set_up()
        integer :: i, l
        allocate (volume(0:nnode + 1), fraction(nfrac), density(0:nnode, nfrac), rate(nnode, nfrac))
        allocate (beta(0:nnode, 0:nnode, nfrac, nfrac))
        volume(:) = [(volume_ratio**i, i=0, nnode + 1)]
        fraction(:) = [(real(l - 1, real64) / (nfrac - 1), l=1, nfrac)]
        do l = 1, nfrac
            density(:, l) = (1 + fraction(l)) / (nfrac * volume(0:nnode))
        end do
    end subroutine

    ! The free-molecular collision rate. One component is three times as dense as the other.
    subroutine refill_beta(temperature, on_device)
        real(real64), intent(in) :: temperature
        logical, intent(in) :: on_device
        real(real64) :: radius(0:nnode), mobility(0:nnode, nfrac)
        integer :: i, j, l, m
        radius = volume(0:nnode)**(1 / 3.0_real64)
        do l = 1, nfrac
            mobility(:, l) = temperature / (volume(0:nnode) * (1 + 2 * fraction(l)))
        end do
        !$acc kernels if(on_device)
        do m = 1, nfrac
            do l = 1, nfrac
                do j = 0, nnode
                    do i = 0, nnode
                        beta(i, j, l, m) = sqrt(mobility(i, l) + mobility(j, m)) * (radius(i) + radius(j))**2
                    end do
                end do
            end do
        end do
        !$acc end kernels
        !$acc update device(beta) if(.not. on_device)
    end subroutine

    subroutine compute_rates()
        real(real64) :: gain, loss, merged, distance, share
        integer :: k, n, i, j, l, m
        !$acc update device(density)
        !$acc kernels
        !$acc loop gang(nfrac)
        do k = 1, nfrac
            !$acc loop worker(nnode)
            do n = 1, nnode
                gain = 0
                loss = 0
                do m = 1, nfrac
                    do l = 1, nfrac
                        do j = 0, nnode
                            do i = 0, nnode
                                merged = volume(i) + volume(j)
                                if (merged > volume(n - 1) .and. merged < volume(n + 1)) then
                                    distance = abs((volume(i) * fraction(l) + volume(j) * fraction(m)) / merged &
                                                   - fraction(k)) * (nfrac - 1)
                                    if (distance < 1) then
                                        share = min((merged - volume(n - 1)) / (volume(n) - volume(n - 1)), &
                                                    (volume(n + 1) - merged) / (volume(n + 1) - volume(n)))
                                        gain = gain + share * (1 - distance) * beta(i, j, l, m) &
                                                      * density(i, l) * density(j, m)
                                    end if
                                end if
                            end do
                        end do
                    end do
                    do j = 0, nnode
                        loss = loss + beta(n, j, k, m) * density(j, m)
                    end do
                end do
                rate(n, k) = gain / 2 - loss * density(n, k)
            end do
        end do
        !$acc end kernels
        !$acc update self(rate)
    end subroutine

    ! One explicit step, in a gas that cools from step to step.
    subroutine advance(step, refill_on_device)
        integer, intent(in) :: step
        logical, intent(in) :: refill_on_device
        density(1:, :) = density(1:, :) + time_step * rate
        call refill_beta(temperature_at(step), refill_on_device)
        call compute_rates()
    end subroutine

    real(real64) function temperature_at(step)
        integer, intent(in) :: step
        temperature_at = 1 / (1 + 0.1_real64 * step)
    end function

    ! The check turns the sum around: it visits each pair once, and adds to the nodes that the pair touches.
    subroutine scatter_pair(i, j, l, m, gains, losses)
        integer, intent(in) :: i, j, l, m
        real(real64), intent(inout) :: gains(0:, :), losses(0:, :)
        real(real64) :: collisions, merged, place, upper_volume, shares(2)
        integer :: n, k
        collisions = beta(i, j, l, m) * density(i, l) * density(j, m)
        losses(i, l) = losses(i, l) + collisions
        merged = volume(i) + volume(j)
        n = count(volume <= merged) - 1
        if (n > nnode) return
        upper_volume = (merged - volume(n)) / (volume(n + 1) - volume(n))
        place = (volume(i) * (l - 1) + volume(j) * (m - 1)) / merged + 1
        k = max(1, min(int(place), nfrac - 1))
        shares = collisions / 2 * [1 - upper_volume, upper_volume]
        gains(n:n + 1, k) = gains(n:n + 1, k) + shares * (k + 1 - place)
        gains(n:n + 1, k + 1) = gains(n:n + 1, k + 1) + shares * (place - k)
    end subroutine

    ! A rate is a small difference of its gain and its loss, so its error is judged against those.
    logical function rates_are_right(step) result(right)
        integer, intent(in) :: step
        real(real64), dimension(0:nnode + 1, nfrac) :: gains, losses
        integer :: i, j, l, m
        call refill_beta(temperature_at(step), .false.)
        gains = 0
        losses = 0
        do m = 1, nfrac
            do l = 1, nfrac
                do j = 0, nnode
                    do i = 0, nnode
                        call scatter_pair(i, j, l, m, gains, losses)
                    end do
                end do
            end do
        end do
        associate (gain => gains(1:nnode, :), loss => losses(1:nnode, :))
            right = all(abs(gain - loss - rate) <= 1e-11_real64 * (gain + loss))
        end associate
    end function
end module

program nanopowder
    use powder
    implicit none
    character(32) :: refiller
    real(real64) :: start, seconds
    integer :: steps, step
    logical :: verified

    nfrac = count_argument(1, 'fractions', 2, 5)
    nnode = count_argument(2, 'nodes', 1, 7)
    steps = count_argument(3, 'steps', 1, 2)
    refiller = word_argument(4, 'host')
    if (refiller /= 'host' .and. refiller /= 'device') then
        write (error_unit, '(3a)') "beta is refilled on the 'host' or the 'device', not '", trim(refiller), "'"
        stop 1
    end if
    print '(a, 3(i0, a), a)', 'Nanopowder: ', nfrac, ' x ', nnode, ', ', steps, ' steps, beta from the ', trim(refiller)
    call set_up()
    rate = 0

    !$acc data copyin(volume, fraction) create(beta, density, rate)
    call advance(0, refiller == 'device') ! Warms up.
    start = wall_seconds()
    do step = 1, steps
        call advance(step, refiller == 'device')
    end do
    seconds = wall_seconds() - start
    verified = rates_are_right(steps)
    !$acc end data
    call report(1e3_real64 * seconds / steps, 'ms/step', verified)
end program
