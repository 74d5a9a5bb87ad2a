import { type cnst, usePage } from "@libs/garden/client";
import type { ModelProps } from "akanjs/client";

export const Card = ({ member }: ModelProps<"member", cnst.LightMember>) => {
  const { l } = usePage();
  return (
    <div className="space-x-2">
      <span className="font-semibold">{member.nickname}</span>
      <span>{l(`memberRole.${member.role}`)}</span>
    </div>
  );
};
