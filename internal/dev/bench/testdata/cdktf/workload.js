// Writes W(n) with CDKTF: SIZE=n node workload.js OUTDIR
//
// The resources are built on TerraformResource as generated ones are. Leaving
// out the prebuilt AWS provider spares CDKTF the time to load it.
const { App, TerraformProvider, TerraformResource, TerraformStack } = require("cdktf");

class Aws extends TerraformProvider {
  constructor(scope) {
    super(scope, "aws", { terraformResourceType: "aws", terraformProviderSource: "hashicorp/aws" });
  }
}

class Resource extends TerraformResource {
  constructor(scope, type, name, args) {
    super(scope, name, { terraformResourceType: type });
    this.args = args;
  }

  get id() {
    return this.getStringAttribute("id");
  }

  synthesizeAttributes() {
    return this.args;
  }
}

const size = Number(process.env.SIZE);
const app = new App({ outdir: process.argv[2] });
const stack = new TerraformStack(app, "workload");
new Aws(stack);
const vpc = new Resource(stack, "aws_vpc", "main", { cidr_block: "10.0.0.0/16" });

let subnet, group;
for (let i = 0; i < size; i++) {
  const name = `r${i}`;
  const tags = { Env: "prod", Name: name, Team: "core" };
  switch (i % 4) {
    case 0:
      subnet = new Resource(stack, "aws_subnet", name, {
        vpc_id: vpc.id,
        cidr_block: `10.0.${(i / 4) % 256}.0/24`,
        tags,
      });
      break;
    case 1:
      group = new Resource(stack, "aws_security_group", name, { vpc_id: vpc.id, name, tags });
      break;
    case 2:
      new Resource(stack, "aws_instance", name, {
        ami: "ami-12345678",
        instance_type: "t3.micro",
        subnet_id: subnet.id,
        vpc_security_group_ids: [group.id],
        root_block_device: { volume_size: 20 },
        tags,
      });
      break;
    default:
      new Resource(stack, "aws_s3_bucket", name, { bucket: `bucket-${name}`, tags });
  }
}
app.synth();
