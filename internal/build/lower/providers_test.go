package lower_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/bind"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// Bindings of providers whose types start with another word than their names.
var (
	stable = &bind.Provider{Name: "null", Source: "hashicorp/null"}
	beta   = &bind.Provider{Name: "null-beta", Source: "hashicorp/null-beta"}
	fork   = &bind.Provider{Name: "null", Source: "acme/null"}
	shop   = &bind.Provider{Name: "shop-pf", Source: "acme/shop-pf"}
)

func resourceOf(file *synth.File, p *bind.Provider, resourceType, name string) {
	bind.Resource(file, p, resourceType, name, &synth.ResourceArgs{}, new(tf.Any))
}

func require(file *synth.File, providers map[string]synth.Requirement) {
	synth.Terraform(file, synth.TerraformArgs{RequiredProviders: providers})
}

// providersOf returns the provider that each block of the rendered files goes to.
func providersOf(t *testing.T, stack *synth.Stack) map[string]string {
	t.Helper()
	d, problems := model.Parse(".", render(t, stack), nil)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	m, sources := d.For(model.OpenTofu), map[string]string{}
	for _, b := range m.Blocks {
		if r, ok := m.ProviderOf(b); ok {
			sources[b.Address] = r.Source
		}
	}
	return sources
}

func TestEachBlockReachesTheProviderOfItsBindings(t *testing.T) {
	stack, file := newStack()
	require(file, map[string]synth.Requirement{"shop": {Source: "ACME/shop-pf"}})
	resourceOf(file, fork, "null_resource", "fork")
	resourceOf(file, stable, "null_resource", "stable")
	resourceOf(file, beta, "null_resource", "beta")
	resourceOf(file, shop, "shop_cart", "a")
	west := bind.Configure(file, shop, &synth.ProviderArgs{Alias: "west"})
	bind.Resource(file, shop, "shop_cart", "west", &synth.ResourceArgs{Provider: west}, new(tf.Any))
	synth.Local(file, "price", bind.Function(shop, "price"))

	want := map[string]string{
		"null_resource.fork": "acme/null", "null_resource.stable": "hashicorp/null", "null_resource.beta": "hashicorp/null-beta",
		"shop_cart.a": "acme/shop-pf", "shop_cart.west": "acme/shop-pf", "provider.shop.west": "acme/shop-pf",
	}
	if got := providersOf(t, stack); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if text := string(render(t, stack)["main.tf"]); !strings.Contains(text, "provider::shop::price()") || strings.Count(text, "shop-pf") != 1 {
		t.Errorf("the provider has a second local name:\n%s", text)
	}
}

func TestAProviderThatCannotBeReached(t *testing.T) {
	exact := synth.NewStack("exact", synth.ExactProviders)
	// want: shop_cart.a: it is for the provider acme/shop-pf, but the engines would take it to hashicorp/shop-pf, since synth.ExactProviders leaves required_providers as it is and lacks acme/shop-pf; list that there
	bind.Resource(exact.File("main.tf"), shop, "shop_cart", "a", &synth.ResourceArgs{}, new(tf.Any))
	resourceOf(exact.File("main.tf"), beta, "null_resource", "implied")

	stack, file := newStack()
	require(file, map[string]synth.Requirement{"null": {Source: "acme/null"}})
	// want: null_resource.a: it is for the provider hashicorp/null, but the stack gives the name null to acme/null; use the bindings of that provider, or list hashicorp/null under another name
	bind.Resource(file, stable, "null_resource", "a", &synth.ResourceArgs{}, new(tf.Any))
	expectProblems(t, stack, exact)
}
