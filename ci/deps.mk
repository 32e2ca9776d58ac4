# Make looks for compilers and libraries as it reads the makefiles, before it runs any goal. So that
# `make deps test` works on a fresh system, the packages are installed by way of remaking an included
# file, after which make starts afresh and finds them.

AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)
WANTED_PACKAGES = $(sort $(PACKAGES) $(if $(filter deps,$(MAKECMDGOALS)),$(CI_PACKAGES)))
INSTALLED_PACKAGES = $(shell dpkg-query -W -f '$${db:Status-Status}/$${Package}\n' | sed -n 's|^installed/||p')
MISSING_PACKAGES = $(filter-out $(INSTALLED_PACKAGES),$(WANTED_PACKAGES))

define install_packages
$(AS_ROOT) apt-get update
$(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $(MISSING_PACKAGES)
endef

.PHONY: deps build-deps FORCE
deps: ## install the Debian packages that everything here needs
build-deps: ## the same, without the linters and the browser
deps build-deps:
	@echo "The Debian packages are installed."

ifneq ($(and $(filter deps build-deps,$(MAKECMDGOALS)),$(if $(MAKE_RESTARTS),,first)),)
include $(BUILD)/deps.mk
$(BUILD)/deps.mk: FORCE
	$(if $(MISSING_PACKAGES),$(install_packages))
	@mkdir -p $(@D) && touch $@
endif
