// The preset v2v-line in ns-3.37, for "sigscope bench --ns3". It traces nothing, so that ns-3 does no needless work.
// docs/internals/performance.md says how to build it.
#include "ns3/core-module.h"
#include "ns3/mobility-module.h"
#include "ns3/wave-mac-helper.h"
#include "ns3/wifi-80211p-helper.h"
#include "ns3/yans-wifi-helper.h"
#include <sys/resource.h>

using namespace ns3;

constexpr int VEHICLES = 100, PAYLOAD_BYTES = 200, WAVE_SHORT_MESSAGE = 0x88dc;
constexpr double SPACING_M = 1000.0 / (VEHICLES - 1), RANGE_M = 300, PERIOD_S = 0.1, JITTER_S = 0.005;
constexpr double TRAFFIC_S = 3, DRAIN_S = 0.5;

static double userMs() {
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return 1e3 * usage.ru_utime.tv_sec + 1e-3 * usage.ru_utime.tv_usec;
}

static long received = 0;

static bool receive(Ptr<NetDevice>, Ptr<const Packet>, uint16_t, const Address &) {
  received++;
  return true;
}

static void broadcast(Ptr<NetDevice> radio) {
  radio->Send(Create<Packet>(PAYLOAD_BYTES), radio->GetBroadcast(), WAVE_SHORT_MESSAGE);
}

int main() {
  const double startMs = userMs();
  NodeContainer vehicles(VEHICLES);
  MobilityHelper line;
  line.SetPositionAllocator("ns3::GridPositionAllocator", "DeltaX", DoubleValue(SPACING_M), "GridWidth",
                            UintegerValue(VEHICLES));
  line.Install(vehicles);

  YansWifiChannelHelper channel;
  channel.SetPropagationDelay("ns3::ConstantSpeedPropagationDelayModel");
  channel.AddPropagationLoss("ns3::RangePropagationLossModel", "MaxRange", DoubleValue(RANGE_M));
  YansWifiPhyHelper phy;
  phy.SetChannel(channel.Create());
  const auto radios = Wifi80211pHelper::Default().Install(phy, NqosWaveMacHelper::Default(), vehicles);

  const auto random = CreateObject<UniformRandomVariable>();
  const int reach = RANGE_M / SPACING_M;
  long expected = 0;
  for (int i = 0; i < VEHICLES; i++) {
    radios.Get(i)->SetReceiveCallback(MakeCallback(&receive));
    for (double dueS = random->GetValue(0, PERIOD_S); dueS < TRAFFIC_S; dueS += PERIOD_S) {
      Simulator::Schedule(Seconds(dueS + random->GetValue(0, JITTER_S)), &broadcast, radios.Get(i));
      expected += std::min(i, reach) + std::min(VEHICLES - 1 - i, reach);
    }
  }
  Simulator::Stop(Seconds(TRAFFIC_S + DRAIN_S));
  Simulator::Run();
  printf("{\"userMs\": %f, \"deliveryRatio\": %f}\n", userMs() - startMs, double(received) / expected);
  Simulator::Destroy();
}
