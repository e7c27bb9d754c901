! The functions of XcalableMP 1.4, for either source form. xmp.h says
! what each does. Here the dimensions of an array count in Fortran's
! order, and a communicator is MPI's integer handle.
      type xmp_desc
        sequence
        integer(8) :: object
      end type

      integer(4), parameter :: xmp_entire_nodes = 2000
      integer(4), parameter :: xmp_executing_nodes = 2001
      integer(4), parameter :: xmp_equivalence_nodes = 2002
      integer(4), parameter :: xmp_not_distributed = 2100
      integer(4), parameter :: xmp_block = 2101
      integer(4), parameter :: xmp_cyclic = 2102
      integer(4), parameter :: xmp_gblock = 2103

      abstract interface
        integer(4) function xmp_form_number()
        end function
        real(8) function xmp_form_seconds()
        end function
        subroutine xmp_form_action()
        end subroutine
        subroutine xmp_form_with_number(number)
          integer(4), intent(in) :: number
        end subroutine
        integer(4) function xmp_form_of_object(object, answer)
          import
          type(xmp_desc), intent(in) :: object
          integer(4), intent(out) :: answer
        end function
        integer(4) function xmp_form_of_base(object, base)
          import
          type(xmp_desc), intent(in) :: object
          type(xmp_desc), intent(out) :: base
        end function
        integer(4) function xmp_form_of_dimension(object, dim, answer)
          import
          type(xmp_desc), intent(in) :: object
          integer(4), intent(in) :: dim
          integer(4), intent(out) :: answer
        end function
        subroutine xmp_form_sort(from, to)
          import
          type(xmp_desc), intent(in) :: from, to
        end subroutine
        subroutine xmp_form_masked(to, from, mask)
          import
          type(xmp_desc), intent(in) :: to, from
          type(xmp_desc), intent(in), optional :: mask
        end subroutine
        subroutine xmp_form_indexed(to, from, i, j, k, l, m, n, o)
          import
          type(xmp_desc), intent(in) :: to, from, i
          type(xmp_desc), intent(in), optional :: j, k, l, m, n, o
        end subroutine
      end interface

      procedure(xmp_form_number) :: xmp_node_num, xmpc_node_num
      procedure(xmp_form_number) :: xmp_all_node_num, xmpc_all_node_num
      procedure(xmp_form_number) :: xmp_num_nodes, xmp_all_num_nodes
      procedure(xmp_form_number) :: xmp_get_mpi_comm
      procedure(xmp_form_seconds) :: xmp_wtime, xmp_wtick
      procedure(xmp_form_action) :: xmp_finalize
      procedure(xmp_form_action) :: xmp_init_mpi, xmp_finalize_mpi
      procedure(xmp_form_with_number) :: xmp_init, xmp_exit
      procedure(xmp_form_of_object) :: xmp_nodes_ndims, xmp_nodes_attr
      procedure(xmp_form_of_object) :: xmp_template_ndims
      procedure(xmp_form_of_object) :: xmp_array_ndims, xmp_array_lda
      procedure(xmp_form_of_base) :: xmp_dist_nodes, xmp_align_template
      procedure(xmp_form_of_dimension) :: xmp_nodes_index
      procedure(xmp_form_of_dimension) :: xmpc_nodes_index
      procedure(xmp_form_of_dimension) :: xmp_nodes_size
      procedure(xmp_form_of_dimension) :: xmp_template_lbound
      procedure(xmp_form_of_dimension) :: xmp_template_ubound
      procedure(xmp_form_of_dimension) :: xmp_dist_format
      procedure(xmp_form_of_dimension) :: xmp_dist_blocksize
      procedure(xmp_form_of_dimension) :: xmp_dist_axis
      procedure(xmp_form_of_dimension) :: xmp_align_axis
      procedure(xmp_form_of_dimension) :: xmp_align_offset
      procedure(xmp_form_of_dimension) :: xmp_array_lshadow
      procedure(xmp_form_of_dimension) :: xmp_array_ushadow
      procedure(xmp_form_of_dimension) :: xmp_array_lbound
      procedure(xmp_form_of_dimension) :: xmp_array_ubound
      procedure(xmp_form_of_dimension) :: xmp_array_lsize
      procedure(xmp_form_sort) :: xmp_sort_up, xmp_sort_down
      procedure(xmp_form_masked) :: xmp_pack, xmp_unpack
      procedure(xmp_form_indexed) :: xmp_gather, xmp_scatter

      interface
! The compiler translates this one.
        type(xmp_desc) function xmp_desc_of(name)
          import
          integer(4), intent(in) :: name
        end function
        logical(4) function xmp_test_async(id)
          integer(4), intent(in) :: id
        end function
        real(8) function xmp_gpu_share(template)
          import
          type(xmp_desc), intent(in) :: template
        end function
        integer(4) function xmp_nodes_equiv(nodes, parent, lb, ub, st)
          import
          type(xmp_desc), intent(in) :: nodes
          type(xmp_desc), intent(out) :: parent
          integer(4), intent(out) :: lb(*), ub(*), st(*)
        end function
        integer(4) function xmp_template_fixed(template, answer)
          import
          type(xmp_desc), intent(in) :: template
          logical(4), intent(out) :: answer
        end function
        integer(4) function xmp_dist_gblockmap(template, dim, sizes)
          import
          type(xmp_desc), intent(in) :: template
          integer(4), intent(in) :: dim
          integer(4), intent(out) :: sizes(*)
        end function
        integer(4) function xmp_align_replicated(array, dim, answer)
          import
          type(xmp_desc), intent(in) :: array
          integer(4), intent(in) :: dim
          logical(4), intent(out) :: answer
        end function
        integer(4) function xmp_array_gtol(array, dim, global, local)
          import
          type(xmp_desc), intent(in) :: array
          integer(4), intent(in) :: dim, global
          integer(4), intent(out) :: local
        end function
        integer(4) function xmp_array_laddr(array, address)
          use, intrinsic :: iso_c_binding, only: c_ptr
          import
          type(xmp_desc), intent(in) :: array
          type(c_ptr), intent(out) :: address
        end function
        subroutine xmp_transpose(to, from, may_change_source)
          import
          type(xmp_desc), intent(in) :: to, from
          integer(4), intent(in) :: may_change_source
        end subroutine
        subroutine xmp_matmul(product, left, right)
          import
          type(xmp_desc), intent(in) :: product, left, right
        end subroutine
      end interface
