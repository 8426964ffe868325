# The C# client, on Mono, which Unity runs, and on .NET 10. Both are compiled by the .NET SDK, which
# is the `dotnet` on the PATH, or DOTNET=PATH, or else conda-forge's by micromamba.
UNPACKED_DOTNET := $(abspath build/dotnet/lib/dotnet/dotnet)
ifndef DOTNET
DOTNET := $(or $(shell command -v dotnet),$(UNPACKED_DOTNET))
endif
export DOTNET
export DOTNET_CLI_TELEMETRY_OPTOUT := 1
export DOTNET_NOLOGO := 1
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT := 1

PACKAGES_TEST += mono-runtime libmono-system-core4.0-cil
PACKAGES_BENCH += mono-runtime libmono-system-core4.0-cil
LINTS += lint-csharp

.PHONY: csharp-tests test-dotnet unity-metas lint-csharp

UNITY_PACKAGE := clients/csharp/com.menace.client
CSHARP_CORE := $(call sources,$(UNITY_PACKAGE)/Runtime/Core,*.cs)
CSHARP_UNITY := $(filter-out $(CSHARP_CORE),$(call sources,$(UNITY_PACKAGE),*.cs))
MONO_TESTS := $(addprefix $(CLIENT_OUT)/,Driver.exe Garbage.exe Launcher.exe UnityScenes.exe)
DOTNET_OUT := $(CLIENT_OUT)/dotnet
DOTNET_TESTS := $(addprefix $(DOTNET_OUT)/,Driver.exe Garbage.exe Launcher.exe)
HAS_DOTNET := $(filter $(UNPACKED_DOTNET),$(DOTNET))
# C# 9 is what Unity 2021.3 compiles.
CSC = $(DOTNET) $(lastword $(wildcard $(dir $(realpath $(DOTNET)))sdk/*/Roslyn/bincore/csc.dll)) \
	-nologo -noconfig -nostdlib -langversion:9 -warnaserror -optimize \
	$(patsubst %,-r:/usr/lib/mono/4.5/%.dll,mscorlib) \
	$(patsubst %,-r:%,$(wildcard /usr/lib/mono/gac/System/4.*/*.dll /usr/lib/mono/gac/System.Core/4.*/*.dll))

client-tests: csharp-tests
csharp-tests: $(MONO_TESTS) $(DOTNET_TESTS)

test-dotnet:
	@.make/install-packages $(PACKAGES_BUILD) $(PACKAGES_TEST)
	+@$(AGAIN) all $(DOTNET_TESTS)
	$(PYTHON) -m pytest -k dotnet tests/e2e/clients

$(UNPACKED_DOTNET):
	@command -v micromamba >/dev/null || \
		{ echo "The C# tests need the .NET 10 SDK on the PATH, or micromamba to fetch it." >&2; exit 1; }
	micromamba create --quiet --yes --prefix $(abspath build/dotnet) --channel conda-forge dotnet-sdk=10

$(CLIENT_OUT)/Menace.Core.dll: $(CSHARP_CORE) | $(HAS_DOTNET)
	@mkdir -p $(@D)
	@echo "  csc $@"
	@$(CSC) -target:library -out:$@ $(CSHARP_CORE)

$(CLIENT_OUT)/UnityScenes.exe: $(CSHARP_UNITY) clients/csharp/test/FakeUnity.cs
$(MONO_TESTS): $(CLIENT_OUT)/%.exe: clients/csharp/test/%.cs $(CLIENT_OUT)/Menace.Core.dll
	@echo "  csc $<"
	@$(CSC) -r:$(CLIENT_OUT)/Menace.Core.dll -out:$@ $(filter %.cs,$^)

$(DOTNET_OUT)/Menace.Core.dll: clients/csharp/Menace.Core.csproj $(CSHARP_CORE) | $(HAS_DOTNET)
	$(DOTNET) build $< --configuration Release --disable-build-servers --verbosity quiet \
		--artifacts-path $(abspath $(DOTNET_OUT))/artifacts --output $(@D)
	@touch $@

# The same test programs run on .NET, beside its own build of the core.
$(DOTNET_TESTS): $(DOTNET_OUT)/%.exe: $(CLIENT_OUT)/%.exe $(DOTNET_OUT)/Menace.Core.dll
	@cp clients/csharp/test/runtimeconfig.json $(@:.exe=.runtimeconfig.json)
	@cp $< $@

unity-metas:
	$(PYTHON) clients/csharp/write_metas.py

lint-csharp: csharp-tests
	@$(PYTHON) clients/csharp/write_metas.py --check
	@clang-format --dry-run --Werror $(call sources,clients/csharp,*.cs)
