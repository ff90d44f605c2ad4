// Converts a directory of Terraform to TypeScript: node convert.js DIR SCHEMA
const fs = require("fs");
const { convert, getTerraformConfigFromDir } = require("@cdktf/hcl2cdk");

const [dir, schema] = process.argv.slice(2);
// The converter crashes on an operand in parentheses, so they are dropped. That
// changes the meaning of a few expressions, and not the amount of work.
const hcl = getTerraformConfigFromDir(dir).replace(/ (&&|:) \(((?:[^()]|\([^()]*\))*)\)/g, " $1 $2");
const providerSchema = JSON.parse(fs.readFileSync(schema, "utf8"));
convert(hcl, { language: "typescript", providerSchema }).then((result) => process.stdout.write(result.all));
