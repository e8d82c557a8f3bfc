import { addEnglish } from '../english.js';

export const apps = addEnglish({
  // MCP Apps
  appTitle: '{tool}, an app from {server}',
  appEnd: 'End of the app',
  appLoading: 'Loading the app…',
  appExitFullScreen: 'Exit full screen',
  appTooMany: 'Too many apps are open.',
  appShow: 'Show this app',
  appRetry: 'Try again',
  appFailedResource: 'The app could not be read from its server.',
  appFailedType: 'What the server sent is not an app.',
  appFailedSandbox: 'The sandbox for the app could not be reached.',
  appFailedStart: 'The app did not start.',
  appFailedLeft: 'The app was stopped, because it left its page.',
});
