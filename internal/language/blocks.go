package language

// The arguments that several kinds of block share.
var (
	evaluated = &Construct{}
	constant  = &Construct{Reading: Constant}
	atInit    = &Construct{Reading: AtInit}
	keyword   = &Construct{Reading: Keyword}
	typeName  = &Construct{Reading: Type}
	endpoint  = &Construct{Reading: Endpoint}
	dependsOn = &Construct{Reading: Dependencies, Quotable: true}
	provider  = &Construct{Reading: ProviderAddress, Quotable: true}
)

// The nested blocks that several kinds of block share.
var (
	escape     = block(0, nil)
	condition  = block(0, members{"condition": evaluated, "error_message": evaluated})
	connection = withSelf(block(0, nil))

	provisioner = withSelf(block(1, members{
		"when":       {Reading: Keyword, Quotable: true},
		"on_failure": {Reading: Keyword, Quotable: true},
		"connection": connection,
		"_":          escape,
	}))

	lifecycle = block(0, members{
		"create_before_destroy": constant,
		"prevent_destroy":       evaluated, // a constant before OpenTofu 1.12
		"destroy":               constant,
		"enabled":               evaluated,
		"ignore_changes":        {Reading: AttributePaths, Quotable: true},
		"replace_triggered_by":  {Reading: Triggers},
		"precondition":          condition,
		"postcondition":         withSelf(block(0, condition.inside)),
		"action_trigger":        block(0, members{"events": keyword, "actions": {Reading: Triggers}, "condition": evaluated, "on_failure": keyword}),
	})

	dataSource = block(2, members{
		"count": evaluated, "for_each": evaluated, "provider": provider, "depends_on": dependsOn,
		"lifecycle": lifecycle, "_": escape,
	})
)

var settings = block(0, members{
	"required_version":   constant,
	"experiments":        keyword,
	"language":           keyword,
	"required_providers": openBlock(0, &Construct{Reading: Requirement}, nil),
	"provider_meta":      openBlock(1, constant, nil),
	"backend":            openBlock(1, atInit, members{"workspaces": openBlock(0, atInit, nil), "exec": openBlock(0, atInit, nil)}),
	"cloud":              openBlock(0, atInit, members{"workspaces": openBlock(0, atInit, nil)}),
	"encryption": block(0, members{
		"key_provider": block(2, nil),
		"method":       block(2, nil),
		"state":        encrypted(0),
		"plan":         encrypted(0),
		"remote_state_data_sources": block(0, members{
			"default":                  encrypted(0),
			"remote_state_data_source": encrypted(1),
		}),
	}),
})

var kinds = byName(
	&Kind{Name: "resource", HasAddress: true, HasValue: true, HasProvider: true, Construct: *block(2, members{
		"count": evaluated, "for_each": evaluated, "provider": provider, "depends_on": dependsOn,
		"lifecycle": lifecycle, "connection": connection, "provisioner": provisioner, "_": escape,
	})},
	&Kind{Name: "data", Root: "data", HasAddress: true, HasValue: true, HasProvider: true, Construct: *dataSource},
	&Kind{Name: "ephemeral", Root: "ephemeral", HasAddress: true, HasValue: true, HasProvider: true, Construct: *dataSource},
	&Kind{Name: "action", Root: "action", HasAddress: true, HasValue: true, HasProvider: true, Construct: *block(2, members{
		"count": evaluated, "for_each": evaluated, "provider": provider,
	})},
	&Kind{Name: "module", Root: "module", HasAddress: true, HasValue: true, Construct: *block(1, members{
		"source": atInit, "version": atInit, "count": evaluated, "for_each": evaluated, "depends_on": dependsOn,
		"providers":                  {Reading: ProviderAddresses, Quotable: true},
		"ignore_nested_deprecations": constant,
		"lifecycle":                  lifecycle, "_": escape,
	})},
	&Kind{Name: "variable", Root: "var", HasAddress: true, HasValue: true, Construct: *block(1, members{
		"type": typeName, "default": constant, "description": constant, "sensitive": constant, "nullable": constant,
		"ephemeral": constant, "deprecated": constant, "const": constant, "validation": condition,
	})},
	&Kind{Name: Local, Root: "local", HasAddress: true, HasValue: true, Construct: *block(1, nil)},
	&Kind{Name: "locals", Construct: *block(0, nil)},
	&Kind{Name: "output", Root: "output", HasAddress: true, Construct: *block(1, members{
		"value": evaluated, "type": typeName, "description": constant, "sensitive": constant, "ephemeral": constant,
		"deprecated": constant, "depends_on": dependsOn, "precondition": condition,
	})},
	&Kind{Name: "provider", Root: "provider", HasAddress: true, Construct: *block(1, members{
		"alias": constant, "version": constant, "for_each": atInit, "_": escape,
	})},
	&Kind{Name: "check", Root: "check", HasAddress: true, Construct: *block(1, members{"assert": condition, "data": dataSource})},
	&Kind{Name: "terraform", Construct: *settings},
	&Kind{Name: "language", Construct: *block(0, members{
		"edition": keyword, "experiments": keyword, "compatible_with": openBlock(0, constant, nil),
	})},
	&Kind{Name: "moved", Construct: *block(0, members{"from": endpoint, "to": endpoint})},
	&Kind{Name: "import", Construct: *block(0, members{
		"to": endpoint, "id": evaluated, "identity": evaluated, "for_each": evaluated, "provider": provider,
	})},
	&Kind{Name: "removed", Construct: *block(0, members{
		"from": endpoint, "lifecycle": lifecycle, "connection": connection, "provisioner": provisioner,
	})},
)

func block(labels int, inside members) *Construct {
	return &Construct{IsBlock: true, Labels: labels, inside: inside}
}

// openBlock returns a block that takes arguments of any name, all read in one way.
func openBlock(labels int, others *Construct, inside members) *Construct {
	c := block(labels, inside)
	c.others = others
	return c
}

func withSelf(c *Construct) *Construct {
	c.HasSelf = true
	return c
}

// encrypted returns a block that chooses a method of encryption. Its fallback has the same form.
func encrypted(labels int) *Construct {
	inside := members{"method": {Reading: EncryptionAddress}, "enforced": evaluated}
	inside["fallback"] = block(0, inside)
	return block(labels, inside)
}

func byName(all ...*Kind) map[string]*Kind {
	table := map[string]*Kind{}
	for _, kind := range all {
		table[kind.Name] = kind
	}
	return table
}

// IsProvisioner reports whether the engines have a provisioner of this name.
func IsProvisioner(name string) bool {
	return name == "local-exec" || name == "remote-exec" || name == "file"
}

// IsReservedVariable reports whether the engines refuse a variable of this name.
func IsReservedVariable(name string) bool {
	if name == "ignore_nested_deprecations" {
		return false // only Terraform knows it
	}
	return Defines("module", name) || name == "provider" || name == "locals"
}

// IsModuleArgument reports whether a name in a module block is the language's, and so no input.
func IsModuleArgument(name string) bool { return Defines("module", name) || IsReservedVariable(name) }
