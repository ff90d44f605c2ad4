package bindgen

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// docSections are the parts of a provider's documentation, by kind of block.
var docSections = map[string]string{
	schema.Resource: "resources", schema.Data: "data-sources", schema.Ephemeral: "ephemeral-resources", schema.Action: "actions",
}

var builtinPages = map[string]string{
	"terraform_data":         "https://developer.hashicorp.com/terraform/language/resources/terraform-data",
	"terraform_remote_state": "https://developer.hashicorp.com/terraform/language/state/remote-state-data",
}

// googleIAM matches the resources that Google documents together, on one page.
var googleIAM = regexp.MustCompile(`_iam_(policy|binding|member|audit_config)$`)

// docsURL returns the start of a provider's documentation, or "" if it is not in
// the public registry. It names no version, or an upgrade would change every file.
func docsURL(address schema.Address) string {
	if address.Short().Host != "" {
		return ""
	}
	return fmt.Sprintf("https://registry.terraform.io/providers/%s/%s/latest/docs", address.Namespace, address.Name)
}

// pageURL returns the page of a block in its provider's documentation, or "".
func pageURL(address schema.Address, block schema.Block) string {
	if address == schema.Builtin {
		return builtinPages[block.Type]
	}
	if docsURL(address) == "" {
		return ""
	}
	page := trimProvider(block.Type, address.Name)
	if block.Kind == schema.Resource && strings.HasPrefix(block.Type, "google_") {
		page = googleIAM.ReplaceAllString(page, "_iam")
	}
	return docsURL(address) + "/" + docSections[block.Kind] + "/" + url.PathEscape(page)
}
