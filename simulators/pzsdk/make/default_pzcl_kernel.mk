# Stands in for the SDK's rules of this name, and builds TARGET from PZCSRC for the simulator.
# CLANG_OPT and PZC_INC_DIR are options for accc-pzcl. The machine is the first PEZY-SC, whatever PZC_TARGET_ARCH says.
ACCC_PREFIX := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))/../../../..)

all: $(TARGET)

# Several sources become one translation unit. Their headers are not tracked, so it is built every time.
$(TARGET): $(PZCSRC) FORCE
	$(if $(filter-out sc1 sc1-64 sc32,$(PZC_TARGET_ARCH)),@echo "note: building for PEZY-SC instead of $(PZC_TARGET_ARCH)")
	$(ACCC_PREFIX)/bin/accc-pzcl $(CLANG_OPT) $(PZC_INC_DIR) \
	    $(addprefix -include ,$(filter-out $< FORCE,$^)) $< -o $@

clean:
	rm -f $(TARGET)

.PHONY: all clean FORCE
