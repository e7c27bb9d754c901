add_library(accc_acc STATIC
    access.c
    atomic_form.c
    loop_form.c
)
accc_export_folder(accc_acc translator/acc)
accc_export_folder(accc_acc translator/host)
target_link_libraries(accc_acc PUBLIC accc_xcodeml)
