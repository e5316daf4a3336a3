/* Compiles a SPIR-V compute shader with Vulkan's first device, and prints the driver's statistics as lines of
 * "name: value". Arguments: the file, and its entry point. Nothing is run, so the device need not exist. */
#include <assert.h>
#include <stdio.h>
#include <vulkan/vulkan.h>

#define CHECK(call) assert((call) >= VK_SUCCESS)
#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
/* As in shaders/pipelines.ts: one uniform buffer, then storage buffers. */
#define BINDINGS 5
#define MAX_STATISTICS 64

static VkDevice open_device(void) {
  VkApplicationInfo application = {TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo instance_info = {TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &application};
  VkInstance instance;
  CHECK(vkCreateInstance(&instance_info, NULL, &instance));
  VkPhysicalDevice physical;
  CHECK(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical));

  const char *extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
  VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                   .pQueuePriorities = &(float){1}};
  VkDeviceCreateInfo info = {TYPE(DEVICE_CREATE_INFO),
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &queue,
                             .enabledExtensionCount = 1,
                             .ppEnabledExtensionNames = &extension,
                             .pEnabledFeatures = &(VkPhysicalDeviceFeatures){.robustBufferAccess = VK_TRUE}};
  VkDevice device;
  CHECK(vkCreateDevice(physical, &info, NULL, &device));
  return device;
}

static VkPipelineLayout make_layout(VkDevice device) {
  VkDescriptorSetLayoutBinding bindings[BINDINGS];
  for (uint32_t i = 0; i < BINDINGS; i++) {
    VkDescriptorType type = i == 0 ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    bindings[i] = (VkDescriptorSetLayoutBinding){i, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  }
  VkDescriptorSetLayoutCreateInfo set_info = {TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                              .bindingCount = BINDINGS, .pBindings = bindings};
  VkDescriptorSetLayout set;
  CHECK(vkCreateDescriptorSetLayout(device, &set_info, NULL, &set));
  VkPipelineLayoutCreateInfo info = {TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 1,
                                     .pSetLayouts = &set};
  VkPipelineLayout layout;
  CHECK(vkCreatePipelineLayout(device, &info, NULL, &layout));
  return layout;
}

int main(int argc, char **argv) {
  assert(argc == 3);
  static uint32_t code[1 << 20];
  FILE *file = fopen(argv[1], "rb");
  assert(file);
  VkShaderModuleCreateInfo module_info = {TYPE(SHADER_MODULE_CREATE_INFO), .pCode = code,
                                          .codeSize = fread(code, 1, sizeof code, file)};
  VkDevice device = open_device();
  VkComputePipelineCreateInfo info = {TYPE(COMPUTE_PIPELINE_CREATE_INFO),
                                      .flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR,
                                      .stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                                                .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = argv[2]},
                                      .layout = make_layout(device)};
  CHECK(vkCreateShaderModule(device, &module_info, NULL, &info.stage.module));
  VkPipelineExecutableInfoKHR executable = {TYPE(PIPELINE_EXECUTABLE_INFO_KHR)};
  CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &executable.pipeline));

  VkPipelineExecutableStatisticKHR statistics[MAX_STATISTICS];
  uint32_t count = MAX_STATISTICS;
  PFN_vkGetPipelineExecutableStatisticsKHR get_statistics =
      (PFN_vkGetPipelineExecutableStatisticsKHR)vkGetDeviceProcAddr(device,
                                                                    "vkGetPipelineExecutableStatisticsKHR");
  CHECK(get_statistics(device, &executable, &count, statistics));
  for (uint32_t i = 0; i < count; i++)
    printf("%s: %llu\n", statistics[i].name, (unsigned long long)statistics[i].value.u64);
}
