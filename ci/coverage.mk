CI_PACKAGES += gcovr

.PHONY: coverage
coverage: ## measure which lines and branches of src/ the tests and the suite reach
	+@ci/coverage.sh $(BUILD)/coverage
