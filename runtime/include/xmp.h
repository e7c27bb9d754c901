/* The functions of XcalableMP 1.4, for programs built with -fxmp. */
#ifndef ACCC_XMP_H
#define ACCC_XMP_H

#ifdef __cplusplus
extern "C" {
#endif

typedef void *xmp_desc_t;

/* The compiler translates these two. `xmp_desc_of` takes the name of nodes, a template or an aligned array, and
 * `xmp_malloc` takes the global size of each dimension. */
xmp_desc_t xmp_desc_of();
void *xmp_malloc(xmp_desc_t array, ...);

/* Of the executing set, and then of all nodes. Those with xmpc count from 0, the others from 1. */
int xmp_node_num(void);
int xmpc_node_num(void);
int xmp_num_nodes(void);
int xmp_all_node_num(void);
int xmpc_all_node_num(void);
int xmp_all_num_nodes(void);

double xmp_wtime(void);
double xmp_wtick(void);
int xmp_test_async(int id);
void xmp_exit(int status) __attribute__((__noreturn__));

/* With MPI. The first two are macros, so that only the programs that use them need mpi.h. The functions
 * behind them use MPI's Fortran handles. */
#define xmp_get_mpi_comm() MPI_Comm_f2c(accc_xmp_communicator())
#define xmp_init(communicator) accc_xmp_init(MPI_Comm_c2f(communicator))
int accc_xmp_communicator(void);
void accc_xmp_init(int communicator);
void xmp_finalize(void);
void xmp_init_mpi(int *argc, char ***argv);
void xmp_finalize_mpi(void);

/* Inquiries return 0, or -1 if there is no answer. Dimensions count from 1: those of nodes and templates in the order
 * of parentheses, and those of arrays in the order of C's brackets. */
enum { XMP_ENTIRE_NODES = 2000, XMP_EXECUTING_NODES, XMP_EQUIVALENCE_NODES };
enum { XMP_NOT_DISTRIBUTED = 2100, XMP_BLOCK, XMP_CYCLIC, XMP_GBLOCK };

int xmp_nodes_ndims(xmp_desc_t nodes, int *rank);
int xmp_nodes_index(xmp_desc_t nodes, int dimension, int *index);
int xmpc_nodes_index(xmp_desc_t nodes, int dimension, int *index);
int xmp_nodes_size(xmp_desc_t nodes, int dimension, int *size);
int xmp_nodes_attr(xmp_desc_t nodes, int *attribute);
int xmp_nodes_equiv(xmp_desc_t nodes, xmp_desc_t *parent, int lower[], int upper[], int step[]);

int xmp_template_fixed(xmp_desc_t templ, int *is_fixed);
int xmp_template_ndims(xmp_desc_t templ, int *rank);
int xmp_template_lbound(xmp_desc_t templ, int dimension, int *lower);
int xmp_template_ubound(xmp_desc_t templ, int dimension, int *upper);
int xmp_dist_format(xmp_desc_t templ, int dimension, int *format);
int xmp_dist_blocksize(xmp_desc_t templ, int dimension, int *width);
int xmp_dist_gblockmap(xmp_desc_t templ, int dimension, int sizes[]);
int xmp_dist_nodes(xmp_desc_t templ, xmp_desc_t *nodes);
int xmp_dist_axis(xmp_desc_t templ, int dimension, int *axis);

int xmp_align_axis(xmp_desc_t array, int dimension, int *axis);
int xmp_align_offset(xmp_desc_t array, int dimension, int *offset);
int xmp_align_replicated(xmp_desc_t array, int template_dimension, int *is_replicated);
int xmp_align_template(xmp_desc_t array, xmp_desc_t *templ);
int xmp_array_ndims(xmp_desc_t array, int *rank);
int xmp_array_lshadow(xmp_desc_t array, int dimension, int *width);
int xmp_array_ushadow(xmp_desc_t array, int dimension, int *width);
int xmp_array_lbound(xmp_desc_t array, int dimension, int *lower);
int xmp_array_ubound(xmp_desc_t array, int dimension, int *upper);
/* The local index counts from 0 at the start of the halo. The size leaves the halo out, and the others do not. */
int xmp_array_gtol(xmp_desc_t array, int dimension, int global, int *local);
int xmp_array_lsize(xmp_desc_t array, int dimension, int *size);
int xmp_array_laddr(xmp_desc_t array, void **address);
int xmp_array_lda(xmp_desc_t array, int *leading_dimension);

/* How much of this node's part of a template under gpudata is now on its devices, from 0 to 1. */
double xmp_gpu_share(xmp_desc_t templ);

/* All executing nodes call these. Gather and scatter take an array of subscripts for each dimension of the array that
 * is subscripted. A mask may be null. */
void xmp_transpose(xmp_desc_t to, xmp_desc_t from, int may_change_source);
void xmp_matmul(xmp_desc_t product, xmp_desc_t left, xmp_desc_t right);
void xmp_gather(xmp_desc_t to, xmp_desc_t from, ...);
void xmp_scatter(xmp_desc_t to, xmp_desc_t from, ...);
void xmp_pack(xmp_desc_t vector, xmp_desc_t array, xmp_desc_t mask);
void xmp_unpack(xmp_desc_t array, xmp_desc_t vector, xmp_desc_t mask);
void xmp_sort_up(xmp_desc_t from, xmp_desc_t to);
void xmp_sort_down(xmp_desc_t from, xmp_desc_t to);

#ifdef __cplusplus
}
#endif

#endif
