package synth_test

import (
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/providers/tls"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/fn"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

type owner struct {
	Name tf.String `tf:"name"`
}

func TestWhen(t *testing.T) {
	stack := synth.NewStack(".")
	file := stack.File("main.tf")
	on := synth.Variable(stack.File("variables.tf"), "on", synth.VariableArgs[tf.Bool]{})

	// Only in some environments.
	key := tf.When(on, func() *tls.PrivateKey {
		return tls.NewPrivateKey(file, "a", tls.PrivateKeyArgs{Algorithm: tf.Str("RSA")})
	})
	tf.Unless(tf.Or(on, true), func() *tls.PrivateKey {
		return tls.NewPrivateKey(file, "b", tls.PrivateKeyArgs{Algorithm: fn.Try(key.Algorithm, "RSA")})
	})
	synth.Output(file, "keys", synth.OutputArgs{Value: fn.Length(tf.Instances(key))})

	expectFile(t, stack, "main.tf", `
# Only in some environments.
resource "tls_private_key" "a" {
  count = var.on ? 1 : 0

  algorithm = "RSA"
}

resource "tls_private_key" "b" {
  count = var.on || true ? 0 : 1

  algorithm = try(tls_private_key.a[0].algorithm, "RSA")
}

output "keys" {
  value = length(tls_private_key.a)
}
`)
}

func TestInstancesOfAnotherBlock(t *testing.T) {
	stack := synth.NewStack(".")
	file := stack.File("main.tf")
	key := tls.NewPrivateKey(file, "a", tls.PrivateKeyArgs{Algorithm: tf.Str("RSA")})
	synth.Output(file, "keys", synth.OutputArgs{Value: fn.Length(tf.Instances(key))})
	if _, err := synth.Render(stack); err == nil || !strings.Contains(err.Error(), "takes the result of tf.When") {
		t.Errorf("got %v", err)
	}
}

func TestOptionalNestedBlocks(t *testing.T) {
	stack := synth.NewStack(".")
	variables := stack.File("variables.tf")
	on := synth.Variable(variables, "on", synth.VariableArgs[tf.Bool]{})
	who := synth.Variable(variables, "who", synth.VariableArgs[owner]{})
	all := synth.Variable(variables, "all", synth.VariableArgs[tf.List[owner]]{})

	synth.Resource(stack.File("main.tf"), "a_b", "c", synth.ResourceArgs{Args: tf.Body{
		"a": tf.DynamicIf(on, tf.Body{
			"z": 1, // first
			"y": 2,
		}),

		"b": tf.DynamicIfSet(who, func(b owner) tf.Body { return tf.Body{"name": b.Name} }),

		"c": tf.DynamicIfWith(on, who, func(c owner) tf.Body { return tf.Body{"name": c.Name} }),

		"d": tf.DynamicFor(tf.OrEmpty(all), func(one owner) tf.Body { return tf.Body{"name": one.Name} }),
	}})

	expectFile(t, stack, "main.tf", `
resource "a_b" "c" {
  dynamic "a" {
    for_each = var.on ? [1] : []

    content {
      z = 1 # first
      y = 2
    }
  }

  dynamic "b" {
    for_each = var.who != null ? [var.who] : []

    content {
      name = b.value.name
    }
  }

  dynamic "c" {
    for_each = var.on ? [var.who] : []

    content {
      name = c.value.name
    }
  }

  dynamic "d" {
    for_each = var.all != null ? var.all : []
    iterator = one

    content {
      name = one.value.name
    }
  }
}
`)
}

func TestShortValues(t *testing.T) {
	stack := synth.NewStack(".")
	variables, file := stack.File("variables.tf"), stack.File("main.tf")
	on := synth.Variable(variables, "on", synth.VariableArgs[tf.Bool]{})
	name := synth.Variable(variables, "name", synth.VariableArgs[tf.String]{})
	tags := synth.Variable(variables, "tags", synth.VariableArgs[tf.Map[tf.String]]{})
	owners := synth.Variable(variables, "owners", synth.VariableArgs[tf.List[owner]]{})
	untyped := synth.Variable(variables, "untyped", synth.VariableArgs[tf.Any]{})

	synth.Local(file, "a", tf.NullIf(on, tf.First(owners)).Name)
	synth.Local(file, "b", tf.OrEmpty(tags))
	synth.Local(file, "c", tf.Strings("x", name, 1))
	synth.Local(file, "d", tf.StringMap(tf.Object{"z": "x", "y": name}))
	synth.Local(file, "e", tf.StringMap(map[string]string{"k": "v"}))
	synth.Local(file, "f", tf.AsString(80))
	synth.Local(file, "g", untyped.Get("rules", 0).GetString(name))

	expectFile(t, stack, "main.tf", `
locals {
  a = (var.on ? null : var.owners[0]).name
  b = var.tags != null ? var.tags : {}
  c = ["x", var.name, 1]
  d = { z = "x", y = var.name }
  e = { k = "v" }
  f = 80
  g = var.untyped.rules[0][var.name]
}
`)
}
