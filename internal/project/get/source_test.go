package get

import "testing"

func TestSources(t *testing.T) {
	for _, c := range []struct{ argument, source, constraint, modulePackage string }{
		{"aws", "aws", "", ""},
		{"hashicorp/aws@v6.46.0", "hashicorp/aws", "6.46.0", ""},
		{"example.com/acme/cloud@6", "example.com/acme/cloud", "~> 6.0", ""},
		{"aws@6.46", "aws", "~> 6.46.0", ""},
		{"aws@>= 5.1, < 7", "aws", ">= 5.1, < 7", ""},
		{"aws@latest", "aws", "", ""},
		{"./modules/web-app", "./modules/web-app", "", "webappmod"},
		{"./terraform-aws-app.v2", "./terraform-aws-app.v2", "", "terraformawsappv2mod"},
		{"localhost/acme/cloud", "localhost/acme/cloud", "", ""},
		{"acme.s3.amazonaws.com/vpc.zip", "acme.s3.amazonaws.com/vpc.zip", "", "vpcmod"},
		{"terraform-aws-modules/vpc/aws@6.0.1", "terraform-aws-modules/vpc/aws", "6.0.1", "vpcmod"},
		{"example.com/acme/vpc/aws//modules/endpoints", "example.com/acme/vpc/aws//modules/endpoints", "", "endpointsmod"},
		{"git@example.com:acme/terraform-aws-eks.git?ref=v1", "git@example.com:acme/terraform-aws-eks.git?ref=v1", "", "eksmod"},
		{"git::ssh://git@10.0.0.1/network.git", "git::ssh://git@10.0.0.1/network.git", "", "networkmod"},
		{"git::https://example.com/all.git//vpc?ref=vpc@1.2.0", "git::https://example.com/all.git//vpc?ref=vpc@1.2.0", "", "vpcmod"},
		{"aws@7.0.0-beta.1", "aws", "7.0.0-beta.1", ""},
		{"github.com/acme/network", "github.com/acme/network", "", "networkmod"},
	} {
		source, version := splitVersion(c.argument)
		name := ""
		if isModule(source) {
			name = modulePackage(source)
		}
		if source != c.source || constraint(version) != c.constraint || name != c.modulePackage {
			t.Errorf("%s: got %q, %q, %q", c.argument, source, constraint(version), name)
		}
	}
}

func TestRegistryWithAPortIsNoURL(t *testing.T) {
	if source := "example.com:8443/acme/vpc/aws//modules/endpoints"; isURL(source) {
		t.Errorf("%s could not be given a version", source)
	}
}
