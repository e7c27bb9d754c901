! The nanopowder step with the loops and directives of the code that Sugawara et al. studied: few outer points, each
! with a large conditional sum that has no directive.
!     nanopowder [FRACTIONS [NODES [STEPS [host|device]]]]      The full size is 55 41. The word says who refills beta.
include 'harness.inc'
include 'nanopowder_problem.inc'

module nanopowder_rates
    use powder
    implicit none
contains
    subroutine refill_beta(temperature, on_device)
        real(real64), intent(in) :: temperature
        logical, intent(in) :: on_device
        real(real64) :: radius(0:nnode), mobility(0:nnode, nfrac)
        integer :: i, j, l, m
        call describe_particles(temperature, radius, mobility)
        !$acc kernels self(.not. on_device)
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

    subroutine update_rates(temperature, refill_on_device)
        real(real64), intent(in) :: temperature
        logical, intent(in) :: refill_on_device
        call refill_beta(temperature, refill_on_device)
        call compute_rates()
    end subroutine

    real(real64) function simulate(steps, refill_on_device) result(seconds)
        integer, intent(in) :: steps
        logical, intent(in) :: refill_on_device
        !$acc data copyin(volume, fraction) create(beta, density, rate)
        seconds = time_steps(update_rates, steps, refill_on_device)
        !$acc end data
    end function
end module

program nanopowder
    use nanopowder_rates
    implicit none
    call nanopowder_main(simulate)
end program
