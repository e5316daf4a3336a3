/* The curves are those of SEC 2. The DSA group was made for this project, from S(text), the SHAKE256 of the
 * text with its top bit set: q is the first prime from S("Sigscope DSA q") on; p is the first prime of the
 * form 2 j q + 1 from j = floor(S("Sigscope DSA p") / 2q) on; and g = 2^((p - 1) / q). */
#include "ec/binary_field.h"
#include "ec/curve.h"

const sg_group_definition sg_group_definitions[SG_GROUPS] = {
    [SG_SECP160R1] = {.kind = &sg_curve_kind,
                      .law = &sg_secp160_law,
                      .field_bytes = 20,
                      .scalar_bytes = 20,
                      .order = "100000000000000000001f4c8f927aed3ca752257",
                      .a = "ffffffffffffffffffffffffffffffff7ffffffc",
                      .b = "1c97befc54bd7a8b65acf89f81d4d4adc565fa45",
                      .x = "4a96b5688ef573284664698968c38bb913cbfc82",
                      .y = "23a628553168947d59dcc912042351377ac5fb32"},
    [SG_SECT113R1] = {.kind = &sg_curve_kind,
                      .law = &sg_binary_law,
                      .field = &sg_gf113,
                      .field_bytes = 15,
                      .scalar_bytes = 15,
                      .order = "100000000000000d9ccec8a39e56f",
                      .a = "3088250ca6e7c7fe649ce85820f7",
                      .b = "e8bee4d3e2260744188be0e9c723",
                      .x = "9d73616f35f4ab1407d73562c10f",
                      .y = "a52830277958ee84d1315ed31886"},
    [SG_SECT131R1] = {.kind = &sg_curve_kind,
                      .law = &sg_binary_law,
                      .field = &sg_gf131,
                      .field_bytes = 17,
                      .scalar_bytes = 17,
                      .order = "400000000000000023123953a9464b54d",
                      .a = "7a11b09a76b562144418ff3ff8c2570b8",
                      .b = "217c05610884b63b9c6c7291678f9d341",
                      .x = "81baf91fdf9833c40f9c181343638399",
                      .y = "78c6e7ea38c001f73c8134b1b4ef9e150"},
    [SG_SECT163R2] = {.kind = &sg_curve_kind,
                      .law = &sg_binary_law,
                      .field = &sg_gf163,
                      .field_bytes = 21,
                      .scalar_bytes = 21,
                      .order = "40000000000000000000292fe77e70c12a4234c33",
                      .a = "1",
                      .b = "20a601907b8c953ca1481eb10512f78744a3205fd",
                      .x = "3f0eba16286a2d57ea0991168d4994637e8343e36",
                      .y = "d51fbc6c71a0094fa2cdd545b11c5c0c797324f1"},
    [SG_SECT163K1] = {.kind = &sg_curve_kind,
                      .law = &sg_binary_law,
                      .field = &sg_gf163,
                      .field_bytes = 21,
                      .scalar_bytes = 21,
                      .order = "4000000000000000000020108a2e0cc0d99f8a5ef",
                      .a = "1",
                      .b = "1",
                      .x = "2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8",
                      .y = "289070fb05d38ff58321f2e800536d538ccdaa3d9"},
    [SG_SECT193R1] = {.kind = &sg_curve_kind,
                      .law = &sg_binary_law,
                      .field = &sg_gf193,
                      .field_bytes = 25,
                      .scalar_bytes = 25,
                      .order = "1000000000000000000000000c7f34a778f443acc920eba49",
                      .a = "17858feb7a98975169e171f77b4087de098ac8a911df7b01",
                      .b = "fdfb49bfe6c3a89facadaa7a1e5bbc7cc1c2e5d831478814",
                      .x = "1f481bc5f0ff84a74ad6cdf6fdef4bf6179625372d8c0c5e1",
                      .y = "25e399f2903712ccf3ea9e3a1ad17fb0b3201b6af7ce1b05"},
    [SG_SECT233R1] = {.kind = &sg_curve_kind,
                      .law = &sg_binary_law,
                      .field = &sg_gf233,
                      .field_bytes = 30,
                      .scalar_bytes = 30,
                      .order = "1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7",
                      .a = "1",
                      .b = "66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad",
                      .x = "fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b",
                      .y = "1006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052"},
    [SG_DSA_3072] = {.kind = &sg_modular_kind,
                     .field_bytes = 384,
                     .scalar_bytes = 32,
                     .order = "fc52c5e00d450ce20cb1a3d8b9c938d3a96cbd0a41bf7009112e6ca0c7a72711",
                     .a = "d500d5cb591c8b43f2e5b2bd825e259ebd556f46ca875e40cb5fea1ca904574a"
                          "2ad5e0715a713a04a9f76c1588542c76b94b724f11a9786bc705f351400384e5"
                          "63418e12e4844cfa0915dbfaa8484d46869485f38cbbbdf5468fd5b42bd70611"
                          "a900fed59e3337b1a9a200bcd396e3ca015c0e7107e4ee7db5fa11dfa8610694"
                          "633ef02f1e56a876f8f181ef37d81b11c9a07720dd5e0fa1bffb5273d40be4e7"
                          "fa901f8674db8656b9142134ac304f346a4a0f26ca9a959e70342047ce4a9736"
                          "a82ad00bafe3315da0a6006cd0fc2a90893dcd4ff753b15447d9290533492b54"
                          "17dbf3483c960a0aa7decda0c2c419a74923de2ce25e089a11a05ab059f326bf"
                          "7f5677515a89325c9c73be73cbc650f1fba2ab26293fb026ce35bf00d6713d87"
                          "327f49d0fca132abe02946142f89e957b212f99f423655970e85c06466f39568"
                          "5dc5b956ce03581abf1cc515785204b20e053d860a3d93f862552e5116e92644"
                          "1981c9af21c6de5b0267f9ec1bba6486a8f0389aa45016da747a8405664ca2a5",
                     .x = "2c38db31c103e7fd5290cce47342defec360abd1fda86afaf1d5bcbb68bec013"
                          "3a657ca5d7e7b20f24f3e4282e507c136ab920f4733e53104191aa88f8496531"
                          "9d3012009b609aac24d0a7b8c7e890c91c3c4f2ba8dd3e1ebf94a5fa91df04e3"
                          "ce5f6115f072424607917546592dce8ecbf3500a90aa97b5e37307bb95d60c12"
                          "eb4888b9dbf30368a63be3c2fee3729f2fb8f56a0e1b87670176b3c70e22c605"
                          "9717288f61cbf854fc74aa9ac4e2c9645a47bffd10972646626cb1c8dd8b719b"
                          "4d174e481b6463172a418e07968f8836db76fe089eb6ff7788fe15c786732ad4"
                          "79a5648fd450bec5d5472c9022b0d7d64439ffbba695ba99c83bdc77585a8cd1"
                          "99226378eb7e89bd3d3fb5acac08ad548ca451c47b422e1b48720edb0b1c01f7"
                          "6403d9020b1860cc142d35225cf23a6f47d1a1b82bfdb9146ee76ed8bb17b084"
                          "d3cc66c8add5b93a7ca206f99cf0893dc5284631024fcb1a9a5fee1f39145070"
                          "b83280fe944dd9d745a1a6d617589b4289e820b56ba803ae24082121de1a16f8"},
};
