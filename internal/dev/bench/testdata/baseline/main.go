// This program prints W(n) with the builder of HashiCorp's hclwrite, which has
// no types and checks nothing. It takes n from the variable SIZE.
package main

import (
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

const team = "core"

// resource adds a block, and returns its body and a reference to its ID.
func resource(file *hclwrite.File, kind, name string) (*hclwrite.Body, hcl.Traversal) {
	block := file.Body().AppendNewBlock("resource", []string{kind, name})
	return block.Body(), hcl.Traversal{
		hcl.TraverseRoot{Name: kind},
		hcl.TraverseAttr{Name: name},
		hcl.TraverseAttr{Name: "id"},
	}
}

func main() {
	size, err := strconv.Atoi(os.Getenv("SIZE"))
	if err != nil {
		log.Fatal(err)
	}
	file := hclwrite.NewEmptyFile()
	body, vpc := resource(file, "aws_vpc", "main")
	body.SetAttributeValue("cidr_block", cty.StringVal("10.0.0.0/16"))

	var subnet, group hcl.Traversal
	for i := range size {
		name := fmt.Sprintf("r%d", i)
		file.Body().AppendNewline()
		switch i % 4 {
		case 0:
			body, subnet = resource(file, "aws_subnet", name)
			body.SetAttributeTraversal("vpc_id", vpc)
			body.SetAttributeValue("cidr_block", cty.StringVal(fmt.Sprintf("10.0.%d.0/24", i/4%256)))
		case 1:
			body, group = resource(file, "aws_security_group", name)
			body.SetAttributeTraversal("vpc_id", vpc)
			body.SetAttributeValue("name", cty.StringVal(name))
		case 2:
			body, _ = resource(file, "aws_instance", name)
			body.SetAttributeValue("ami", cty.StringVal("ami-12345678"))
			body.SetAttributeValue("instance_type", cty.StringVal("t3.micro"))
			body.SetAttributeTraversal("subnet_id", subnet)
			groups := []hclwrite.Tokens{hclwrite.TokensForTraversal(group)}
			body.SetAttributeRaw("vpc_security_group_ids", hclwrite.TokensForTuple(groups))
			disk := body.AppendNewBlock("root_block_device", nil)
			disk.Body().SetAttributeValue("volume_size", cty.NumberIntVal(20))
		default:
			body, _ = resource(file, "aws_s3_bucket", name)
			body.SetAttributeValue("bucket", cty.StringVal("bucket-"+name))
		}
		body.SetAttributeValue("tags", cty.MapVal(map[string]cty.Value{
			"Env":  cty.StringVal("prod"),
			"Name": cty.StringVal(name),
			"Team": cty.StringVal(team),
		}))
	}
	if _, err := os.Stdout.Write(file.Bytes()); err != nil {
		log.Fatal(err)
	}
}
