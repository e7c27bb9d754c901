! xmp_lib, where Fortran differs from C: the order of dimensions, logicals, optional arguments and communicators.
! ranks: 1 3 4
! options: -std=f2018
include '../../run/fortran/parts/checks.inc'

program library
    use checks
    use xmp_lib
    use mpi, only: mpi_comm_size
    implicit none
    !$xmp nodes p(*)
    !$xmp template t(0:5)
    !$xmp distribute t(block) onto p
    integer :: a(2, 0:3), b(4, 3), product(2, 3), flipped(4, 2), line(6), rows(6), columns(6)
    !$xmp align (*, j) with t(j) :: a, b, product, flipped
    !$xmp align (i) with t(i - 1) :: line, rows, columns
    !$xmp shadow a(0, 1:2)
    integer :: left(2, 4), right(4, 3), small(2, 3), tall(4, 2), vector(6), answer, status, i
    logical :: is_fixed
    type(xmp_desc) :: template

    status = xmp_array_lbound(xmp_desc_of(a), 2, answer)
    call check(status == 0 .and. answer == 0, 'lbound')
    status = xmp_array_ushadow(xmp_desc_of(a), 2, answer)
    call check(status == 0 .and. answer == 2, 'ushadow')
    call check(xmp_array_ubound(xmp_desc_of(a), 3, answer) /= 0, 'no such dimension')
    status = xmp_align_template(xmp_desc_of(line), template)
    status = xmp_dist_format(template, 1, answer)
    call check(status == 0 .and. answer == xmp_block, 'format')
    status = xmp_template_fixed(template, is_fixed)
    call check(status == 0 .and. is_fixed, 'fixed')
    status = xmp_nodes_index(xmp_desc_of(p), 1, answer)
    call check(answer - 1 == xmpc_node_num(), 'index')
    !$xmp task on p(::2)
    call mpi_comm_size(xmp_get_mpi_comm(), answer, status)
    call check(answer == (xmp_all_num_nodes() + 1) / 2, 'communicator')
    !$xmp end task

    left = reshape([(i, i=1, 8)], shape(left))
    right = reshape([(i * i, i=1, 12)], shape(right))
    !$xmp gmove
    a = left
    !$xmp gmove
    b = right
    call xmp_matmul(xmp_desc_of(product), xmp_desc_of(a), xmp_desc_of(b))
    !$xmp gmove
    small = product
    call check(all(small == matmul(left, right)), 'matmul')
    call xmp_transpose(flipped, a, 0)
    !$xmp gmove
    tall = flipped
    call check(all(tall == transpose(left)), 'transpose')
    call xmp_pack(xmp_desc_of(line), xmp_desc_of(product))
    !$xmp gmove
    vector = line
    call check(all(vector == pack(small, .true.)), 'pack')
    !$xmp loop on t(i - 1)
    do i = 1, 6
        rows(i) = mod(i, 4) + 1
        columns(i) = (i + 1) / 2
    end do
    call xmp_gather(xmp_desc_of(line), xmp_desc_of(b), xmp_desc_of(rows), xmp_desc_of(columns))
    !$xmp gmove
    vector = line
    call check(all(vector == [(right(mod(i, 4) + 1, (i + 1 - mod(i + 1, 2)) / 2), i=1, 6)]), 'gather')
end program
