! Allocatable and pointer components, also reached through arrays of derived type.
include 'parts/checks.inc'

program allocatable_components
    use checks
    implicit none
    type :: tile
        integer :: weight
        integer, allocatable :: u(:, :)
    end type
    type :: mesh
        type(tile), allocatable :: tiles(:)
        integer, pointer :: totals(:)
    end type
    type(mesh) :: grid
    integer :: i, k

    allocate (grid%tiles(3), grid%totals(3))
    !$acc enter data copyin(grid)
    do k = 1, 3
        grid%tiles(k)%weight = 10 * k
        allocate (grid%tiles(k)%u(0:4 * k, 2))
    end do
    !$acc enter data copyin(grid%tiles) create(grid%totals)
    do k = 1, 3
        !$acc enter data create(grid%tiles(k)%u)
        !$acc parallel loop default(present)
        do i = 0, 4 * k
            grid%tiles(k)%u(i, 1) = i
            grid%tiles(k)%u(i, 2) = grid%tiles(k)%weight
        end do
    end do

    !$acc parallel loop present(grid)
    do k = 1, 3
        grid%totals(k) = 0
        do i = 0, ubound(grid%tiles(k)%u, 1)
            grid%totals(k) = grid%totals(k) + grid%tiles(k)%u(i, 1) + grid%tiles(k)%u(i, 2)
        end do
    end do
    !$acc update self(grid%totals)
    call check(all(grid%totals == [((4 * k + 1) * 12 * k, k=1, 3)]), 'a path that varies in the region')

    do k = 1, 3
        !$acc exit data copyout(grid%tiles(k)%u)
        call check(all(grid%tiles(k)%u(:, 1) == [(i, i=0, 4 * k)]), 'a path that is fixed in the region')
    end do
    !$acc exit data delete(grid%totals, grid%tiles)
    !$acc exit data delete(grid)
end program
