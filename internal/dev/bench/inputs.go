package main

import (
	"fmt"
	"strings"
)

// Each function here returns a configuration that grows with n. Its names start
// with "item_", its strings hold "alpha", and its output "result" is "alpha".

func result(expression string) string {
	return fmt.Sprintf("output \"result\" {\n  value = %s\n}\n", expression)
}

// repeat formats a template n times, with 1 to n as its first argument and the
// number before that as its second.
func repeat(n int, template string) string {
	var text strings.Builder
	for i := range n {
		_, _ = fmt.Fprintf(&text, template, i+1, i)
	}
	return text.String()
}

// hugeFile has few declarations, which share n nested blocks with comments.
func hugeFile(n int) string {
	const documents = 10
	statements := repeat(n/documents, `
  # Lets team %[1]d read its own prefix.
  statement {
    sid       = "alpha%[1]d"
    actions   = ["s3:GetObject", "s3:ListBucket"] # read only
    resources = ["arn:aws:s3:::${var.item_bucket}/%[1]d/*"]
  }
`)
	return "variable \"item_bucket\" {\n  default = \"alpha\"\n}\n\n" +
		repeat(documents, "data \"aws_iam_policy_document\" \"item_%[1]d\" {\n  version = \"2012-10-17\"\n"+statements+"}\n\n") +
		result("var.item_bucket")
}

// declarations has n blocks, each of which becomes a package-level variable.
func declarations(n int) string {
	return repeat(n/4, `variable "item_%[1]d" {
  type    = string
  default = "alpha"
}

locals {
  item_%[1]d = "${var.item_%[1]d}-alpha-%[1]d"
}

resource "aws_s3_bucket" "item_%[1]d" {
  bucket = local.item_%[1]d
  tags   = { Name = "alpha-%[1]d" }
}

output "item_%[1]d" {
  value = aws_s3_bucket.item_%[1]d.arn
}

`) + result("var.item_1")
}

func largeMap(n int) string {
	return "locals {\n  item_all = {\n" + repeat(n, "    item_%06[1]d = \"alpha\"\n") + "  }\n}\n\n" +
		result(`local.item_all["item_000001"]`)
}

// chain has n resources, each of which reads the one before.
func chain(n int) string {
	return "resource \"terraform_data\" \"item_0\" {\n  input = \"alpha\"\n}\n\n" +
		repeat(n, "resource \"terraform_data\" \"item_%[1]d\" {\n  input = terraform_data.item_%[2]d.input\n}\n\n") +
		result(fmt.Sprintf("terraform_data.item_%d.input", n))
}

// reuse has n resources that use one local. That is the end of a ladder in which
// each local uses the one before twice, so whatever follows references without
// remembering them never ends.
func reuse(n int) string {
	const rungs = 50
	return "locals {\n  item_00 = \"alpha\"\n" +
		repeat(rungs, "  item_%02[1]d = coalesce(local.item_%02[2]d, local.item_%02[2]d)\n") + "}\n\n" +
		repeat(n, fmt.Sprintf("resource \"terraform_data\" \"item_%%[1]d\" {\n  input = local.item_%d\n}\n\n", rungs)) +
		result("terraform_data.item_1.input")
}
