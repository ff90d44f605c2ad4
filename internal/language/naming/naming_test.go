package naming

import (
	"go/token"
	"testing"

	"golang.org/x/mod/module"
	"pgregory.net/rapid"
)

func TestOrdinaryNamesConvertBothWays(t *testing.T) {
	for _, c := range []struct{ hcl, exported, unexported string }{
		{"vpc_security_group_ids", "VPCSecurityGroupIDs", "vpcSecurityGroupIDs"},
		{"vpc_id", "VPCID", "vpcID"},
		{"ipv6_cidr", "IPv6CIDR", "ipv6CIDR"},
		{"s3_bucket", "S3Bucket", "s3Bucket"},
		{"enable_dns_hostnames", "EnableDNSHostnames", "enableDNSHostnames"},
		{"http_server", "HTTPServer", "httpServer"},
		{"https_url", "HTTPSURL", "httpsURL"},
		{"ip_set", "IPSet", "ipSet"},
		{"azs", "AZs", "azs"},
		{"wafv2_web_acl", "WAFv2WebACL", "wafv2WebACL"},
		{"route53_zone_id", "Route53ZoneID", "route53ZoneID"},
		{"größe", "Größe", "größe"},
		{"k", "K", "k"},
	} {
		if got := Exported(c.hcl); got != c.exported {
			t.Errorf("Exported(%q) = %q, want %q", c.hcl, got, c.exported)
		}
		if got := Unexported(c.hcl); got != c.unexported {
			t.Errorf("Unexported(%q) = %q, want %q", c.hcl, got, c.unexported)
		}
		for _, name := range []string{c.exported, c.unexported} {
			if got := Snake(name); got != c.hcl {
				t.Errorf("Snake(%q) = %q, want %q", name, got, c.hcl)
			}
		}
	}
}

func TestAwkwardNames(t *testing.T) {
	for _, c := range []struct{ text, exported, unexported, snake, pkg string }{
		{"", "X", "x", "", "pkg"},
		{"2nd-try.tf", "X2ndTryTf", "x2ndTryTf", "2nd_try_tf", "pkg2ndtrytf"},
		{"名前", "X名前", "名前", "名前", "pkg"},
		{"VPCMain", "VPCMain", "vpcMain", "vpc_main", "vpcmain"},
		{"IDLE", "IDLE", "idle", "idle", "idle"},
		{"XYZThing", "XYZThing", "xyzThing", "xyz_thing", "xyzthing"},
		{"type", "Type", "type", "type", "typepkg"},
		{"_vendor", "Vendor", "vendor", "vendor", "vendorpkg"},
	} {
		got := [...]string{Exported(c.text), Unexported(c.text), Snake(c.text), Package(c.text)}
		if want := [...]string{c.exported, c.unexported, c.snake, c.pkg}; got != want {
			t.Errorf("%q gives %q, want %q", c.text, got, want)
		}
	}
}

func TestAnyTextGivesValidNames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		if name := Exported(text); !token.IsIdentifier(name) || !token.IsExported(name) {
			t.Errorf("Exported gives %q", name)
		}
		if name := Unexported(text); token.IsExported(name) || !token.IsIdentifier(name) && !token.IsKeyword(name) {
			t.Errorf("Unexported gives %q", name)
		}
		if name := Package(text); !token.IsIdentifier(name) || module.CheckImportPath("example.com/"+name) != nil {
			t.Errorf("Package gives %q", name)
		}
	})
}
