# 1) a comment that goes on \
  with $( in it
hash := \#
open := (
names = $(subst {,x,$(shell echo "#" $$(date))) ${subst (,x,$(open)}
ifeq ($(strip $(names)),)
endif
define rule
$(if $(1),
  yes)
endef
