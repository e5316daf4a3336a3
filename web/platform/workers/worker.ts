// The entry of the page's workers outside the sandbox. A worker's name says which service it loads.
import { serve, servicesWith } from './services.ts';

const services = servicesWith();

serve(services[self.name as keyof typeof services]());
