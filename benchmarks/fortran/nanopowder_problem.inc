! Coagulation of a two-component nanopowder. This is all of the benchmark but its two loop nests.
!
! Particles are counted at nodes of volume and of the fraction of one component. Two that collide become one, which is
! shared linearly among the four nodes around its volume and fraction. Volume node 0 is the vapour, which is kept up.
module powder
    use harness
    implicit none
    real(real64), parameter :: volume_ratio = 1.6_real64, time_step = 1e-3_real64
    integer :: nfrac, nnode
    real(real64), allocatable :: volume(:), fraction(:), density(:, :), rate(:, :)
    ! beta(i, j, l, m) is how often particles of volume i and fraction l meet those of volume j and fraction m.
    real(real64), allocatable :: beta(:, :, :, :)

    abstract interface
        ! Refills beta for a temperature, then sets `rate` on the host from the host's `density`.
        subroutine rate_update(temperature, refill_on_device)
            import :: real64
            real(real64), intent(in) :: temperature
            logical, intent(in) :: refill_on_device
        end subroutine

        ! Prepares the device, and returns what time_steps does.
        real(real64) function simulation(steps, refill_on_device)
            import :: real64
            integer, intent(in) :: steps
            logical, intent(in) :: refill_on_device
        end function
    end interface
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

    ! What the free-molecular collision rate depends on. One component is three times as dense as the other.
    subroutine describe_particles(temperature, radius, mobility)
        real(real64), intent(in) :: temperature
        real(real64), intent(out) :: radius(0:nnode), mobility(0:nnode, nfrac)
        integer :: l
        radius = volume(0:nnode)**(1 / 3.0_real64)
        do l = 1, nfrac
            mobility(:, l) = temperature / (volume(0:nnode) * (1 + 2 * fraction(l)))
        end do
    end subroutine

    ! Explicit steps in a gas that cools. Returns the seconds that they took, after one that warms up.
    real(real64) function time_steps(update_rates, steps, refill_on_device) result(seconds)
        procedure(rate_update) :: update_rates
        integer, intent(in) :: steps
        logical, intent(in) :: refill_on_device
        real(real64) :: start
        integer :: step
        call update_rates(temperature_at(0), refill_on_device)
        start = wall_seconds()
        do step = 1, steps
            density(1:, :) = density(1:, :) + time_step * rate
            call update_rates(temperature_at(step), refill_on_device)
        end do
        seconds = wall_seconds() - start
    end function

    real(real64) function temperature_at(step)
        integer, intent(in) :: step
        temperature_at = 1 / (1 + 0.1_real64 * step)
    end function

    ! The check turns the sum around: it visits each pair once, and adds to the nodes that the pair touches.
    subroutine scatter_pair(i, j, l, m, frequency, gains, losses)
        integer, intent(in) :: i, j, l, m
        real(real64), intent(in) :: frequency
        real(real64), intent(inout) :: gains(0:, :), losses(0:, :)
        real(real64) :: collisions, merged, place, upper_volume, shares(2)
        integer :: n, k
        collisions = frequency * density(i, l) * density(j, m)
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
        real(real64) :: radius(0:nnode), mobility(0:nnode, nfrac), frequency
        integer :: i, j, l, m
        call describe_particles(temperature_at(step), radius, mobility)
        gains = 0
        losses = 0
        do m = 1, nfrac
            do l = 1, nfrac
                do j = 0, nnode
                    do i = 0, nnode
                        frequency = sqrt(mobility(i, l) + mobility(j, m)) * (radius(i) + radius(j))**2
                        call scatter_pair(i, j, l, m, frequency, gains, losses)
                    end do
                end do
            end do
        end do
        associate (gain => gains(1:nnode, :), loss => losses(1:nnode, :))
            right = all(abs(gain - loss - rate) <= 1e-11_real64 * (gain + loss))
        end associate
    end function

    subroutine nanopowder_main(simulate)
        procedure(simulation) :: simulate
        character(32) :: refiller
        real(real64) :: seconds
        integer :: steps
        nfrac = count_argument(1, 'fractions', 2, 5)
        nnode = count_argument(2, 'nodes', 1, 7)
        steps = count_argument(3, 'steps', 1, 2)
        refiller = word_argument(4, 'host')
        if (refiller /= 'host' .and. refiller /= 'device') then
            write (error_unit, '(3a)') "beta is refilled on the 'host' or the 'device', not '", trim(refiller), "'"
            stop 1
        end if
        print '(a, 3(i0, a), a)', 'Nanopowder: ', nfrac, ' x ', nnode, ', ', steps, ' steps, beta from the ', &
            trim(refiller)
        call set_up()
        seconds = simulate(steps, refiller == 'device')
        call report(1e3_real64 * seconds / steps, 'ms/step', rates_are_right(steps))
    end subroutine
end module
