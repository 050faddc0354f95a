/** The `model` that Panel hands to a JSComponent. Its other properties are the component's parameters. */
interface PanelModel extends Values {
  on(event: string, listener: (data: any) => void): void;
  off(event: string, listener: (data: any) => void): void;
  send_msg(data: Values): void;
}
