package backend

import "github.com/tfgo-dev/tfgo/synth/tf"

// AzureRM keeps state in an Azure Storage blob.
type AzureRM struct {
	// Where the state is.
	SubscriptionID     tf.String `tf:"subscription_id"`
	ResourceGroupName  tf.String `tf:"resource_group_name"`
	StorageAccountName tf.String `tf:"storage_account_name"`
	ContainerName      tf.String `tf:"container_name"`
	Key                tf.String `tf:"key"`
	Snapshot           tf.Bool   `tf:"snapshot"`

	// How to reach Azure. Only Terraform has LookupBlobEndpoint, and only OpenTofu TimeoutSeconds.
	Environment        tf.String `tf:"environment"`
	MetadataHost       tf.String `tf:"metadata_host"`
	Endpoint           tf.String `tf:"endpoint"`
	LookupBlobEndpoint tf.Bool   `tf:"lookup_blob_endpoint"`
	TimeoutSeconds     tf.Number `tf:"timeout_seconds"`

	// How it is encrypted. Only OpenTofu has these, from 1.12.
	CustomerProvidedKey tf.String `tf:"customer_provided_key,sensitive"`
	EncryptionScope     tf.String `tf:"encryption_scope"`

	// Access to the storage account.
	AccessKey      tf.String `tf:"access_key,sensitive"`
	SasToken       tf.String `tf:"sas_token,sensitive"`
	UseAzureadAuth tf.Bool   `tf:"use_azuread_auth"`

	// Signing in as a service principal.
	TenantID                  tf.String `tf:"tenant_id"`
	ClientID                  tf.String `tf:"client_id"`
	ClientIDFilePath          tf.String `tf:"client_id_file_path"`
	ClientSecret              tf.String `tf:"client_secret,sensitive"`
	ClientSecretFilePath      tf.String `tf:"client_secret_file_path"`
	ClientCertificate         tf.String `tf:"client_certificate,sensitive"`
	ClientCertificatePath     tf.String `tf:"client_certificate_path"`
	ClientCertificatePassword tf.String `tf:"client_certificate_password,sensitive"`

	// Signing in with OpenID Connect. Of the last two, Terraform has the first and OpenTofu the second.
	UseOIDC                        tf.Bool   `tf:"use_oidc"`
	OIDCToken                      tf.String `tf:"oidc_token,sensitive"`
	OIDCTokenFilePath              tf.String `tf:"oidc_token_file_path"`
	OIDCRequestURL                 tf.String `tf:"oidc_request_url"`
	OIDCRequestToken               tf.String `tf:"oidc_request_token,sensitive"`
	AdoPipelineServiceConnectionID tf.String `tf:"ado_pipeline_service_connection_id"`
	AdoServiceConnectionID         tf.String `tf:"ado_service_connection_id"`

	// Signing in with an identity that the machine has.
	UseCli                 tf.Bool   `tf:"use_cli"`
	UseMsi                 tf.Bool   `tf:"use_msi"`
	MsiEndpoint            tf.String `tf:"msi_endpoint"`
	UseAKSWorkloadIdentity tf.Bool   `tf:"use_aks_workload_identity"`

	Extra tf.Body `tf:",extra"`
}

// BackendType returns "azurerm".
func (AzureRM) BackendType() string { return "azurerm" }
