! Private copies and reductions of arrays whose layout is known only at run time: contiguous, strided and reversed.
include 'parts/checks.inc'

module columns
    implicit none
contains
    subroutine tally(field, work, weights, bins, offsets)
        integer, intent(in) :: field(:, :), weights(:, :), offsets(2, *)
        integer, intent(inout) :: work(:), bins(0:)
        integer :: j, k
        !$acc parallel loop private(work) firstprivate(weights, offsets(:, 1:2)) reduction(+:bins)
        do j = 1, size(field, 2)
            work = field(:, j) * weights(2, 1) + offsets(2, 2)
            do k = 1, size(work)
                bins(mod(k, 3)) = bins(mod(k, 3)) + work(k)
            end do
        end do
    end subroutine

    subroutine add_columns(field, totals)
        !$acc routine vector
        integer, intent(in) :: field(:, :)
        integer, intent(inout) :: totals(:)
        integer :: j
        !$acc loop vector reduction(+:totals)
        do j = 1, size(field, 2)
            totals = totals + field(:, j)
        end do
    end subroutine
end module

program private_arguments
    use checks
    use columns
    implicit none
    integer :: field(3, 50), work(6), weights(3, 2), bins(6), j

    field = reshape([(j * [1, 10, 100], j=1, 50)], shape(field))
    weights = reshape([1, 2, 3, 4, 5, 6], shape(weights))
    work = 0

    bins = 7
    call tally(field, work(:3), weights, bins(:3), [0, 0, 0, 1])
    call check(all(bins == [255057, 2607, 25557, 7, 7, 7]), 'contiguous arguments')

    bins = 7
    call tally(field, work(6:1:-2), weights(3:1:-2, 2:1:-1), bins(5:1:-2), [0, 0, 0, 1])
    call check(all(bins == [51057, 7, 5157, 7, 510057, 7]), 'reversed and strided arguments')
    call check(all(work == 0), 'the original of a private array')

    bins = 7
    !$acc parallel num_gangs(1)
    call add_columns(field, bins(2::2))
    !$acc end parallel
    call check(all(bins == [7, 1282, 7, 12757, 7, 127507]), 'a reduction in a routine')
end program
