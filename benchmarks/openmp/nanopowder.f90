! The loops of ../fortran/nanopowder.f90 under OpenMP. The host is the device, so both ways to refill beta are one.
include '../fortran/harness.inc'
include '../fortran/nanopowder_problem.inc'

module nanopowder_rates
    use powder
    implicit none
contains
    subroutine refill_beta(temperature)
        real(real64), intent(in) :: temperature
        real(real64) :: radius(0:nnode), mobility(0:nnode, nfrac)
        integer :: i, j, l, m
        call describe_particles(temperature, radius, mobility)
        !$omp parallel do collapse(2)
        do m = 1, nfrac
            do l = 1, nfrac
                do j = 0, nnode
                    do i = 0, nnode
                        beta(i, j, l, m) = sqrt(mobility(i, l) + mobility(j, m)) * (radius(i) + radius(j))**2
                    end do
                end do
            end do
        end do
    end subroutine

    subroutine compute_rates()
        real(real64) :: gain, loss, merged, distance, share
        integer :: k, n, i, j, l, m
        ! Points of large volume have the most hits. Hits are too rare for a vector loop to pay.
        !$omp parallel do collapse(2) schedule(dynamic) private(gain, loss, merged, distance, share)
        do k = 1, nfrac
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
    end subroutine

    subroutine update_rates(temperature, refill_on_device)
        real(real64), intent(in) :: temperature
        logical, intent(in) :: refill_on_device
        call refill_beta(temperature)
        call compute_rates()
    end subroutine

    real(real64) function simulate(steps, refill_on_device) result(seconds)
        integer, intent(in) :: steps
        logical, intent(in) :: refill_on_device
        seconds = time_steps(update_rates, steps, refill_on_device)
    end function
end module

program nanopowder
    use nanopowder_rates
    implicit none
    call nanopowder_main(simulate)
end program
