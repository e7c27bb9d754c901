! The nanopowder step with XMP/GPU. The second fraction of each pair is spread over nodes, devices and cores, so each of
! them refills and reads only its own part of the collision rates.
!     [GPU_SHARE=0.9] nanopowder [FRACTIONS [NODES [STEPS]]]      With -DAUTO_SHARE the runtime finds the share.
include '../fortran/harness.inc'
include '../fortran/nanopowder_problem.inc'

module nanopowder_parts
    use powder
    use xmp_lib
    implicit none
    real(real64) :: gpu_share(1) = 0.5
    ! Stands for `beta`, which is not distributed.
    real(real64), allocatable :: frequency(:, :, :, :)
    !$xmp nodes ranks(*)
    !$xmp gpunodes g(1) on ranks
    !$xmp template t(:)
    !$xmp distribute t(block) onto ranks
#ifdef AUTO_SHARE
    !$xmp gpudata t(auto)
#else
    !$xmp gpudata t(gpu_share)
#endif
    !$xmp align frequency(*, *, *, m) with t(m)
contains
    subroutine refill(temperature)
        real(real64), intent(in) :: temperature
        real(real64) :: radius(0:nnode), mobility(0:nnode, nfrac)
        integer :: i, j, l, m
        call describe_particles(temperature, radius, mobility)
        !$xmp loop on t(m)
        do m = 1, nfrac
            do l = 1, nfrac
                do j = 0, nnode
                    do i = 0, nnode
                        frequency(i, j, l, m) = sqrt(mobility(i, l) + mobility(j, m)) * (radius(i) + radius(j))**2
                    end do
                end do
            end do
        end do
    end subroutine

    subroutine collide()
        real(real64) :: merged, distance, share
        integer :: k, n, i, j, l, m
        rate = 0
        !$xmp loop (m) on t(m) reduction(+:rate)
        do k = 1, nfrac
            do n = 1, nnode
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
                                        rate(n, k) = rate(n, k) + share * (1 - distance) * frequency(i, j, l, m) &
                                                                  * density(i, l) * density(j, m) / 2
                                    end if
                                end if
                            end do
                        end do
                    end do
                    do j = 0, nnode
                        rate(n, k) = rate(n, k) - frequency(n, j, k, m) * density(j, m) * density(n, k)
                    end do
                end do
            end do
        end do
    end subroutine

    subroutine update_rates(temperature, refill_on_device)
        real(real64), intent(in) :: temperature
        logical, intent(in) :: refill_on_device
        if (refill_on_device) error stop 'each side refills its own part of beta'
        call refill(temperature)
        call collide()
    end subroutine

    real(real64) function simulate(steps, refill_on_device) result(seconds)
        integer, intent(in) :: steps
        logical, intent(in) :: refill_on_device
        character(32) :: word
        call get_environment_variable('GPU_SHARE', word)
        if (word /= '') read (word, *) gpu_share
        !$xmp template_fix t(nfrac)
        allocate (frequency(0:nnode, 0:nnode, nfrac, nfrac))
        !$acc data copyin(volume, fraction)
        seconds = time_steps(update_rates, steps, refill_on_device)
        !$acc end data
        print '(a, f6.4)', 'share: ', xmp_gpu_share(xmp_desc_of(t))
    end function
end module

program nanopowder
    use nanopowder_parts
    implicit none
    call nanopowder_main(simulate)
end program
